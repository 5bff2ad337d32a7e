// Written by `asn1 import`. Edit the schema, not this file.

#[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]
pub mod small {
    extern crate alloc;
    use alloc::string::String;
    use asn1_core::Asn1Codec;

    #[derive(Debug, Clone, Copy, PartialEq, Eq, Asn1Codec)]
    #[asn1(range = 0..=10)]
    pub struct Ten(pub u8);

    #[derive(Debug, Clone, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    pub struct Reading {
        /// Note: the constraint `(0..5, ...)` is not enforced in full.
        #[asn1(range(0..=5, extensible))]
        pub level: Ten,
        #[asn1(range = [1, 3, 5])]
        pub port: u8,
        #[asn1(string = ia5, size(1..=4, extensible), alphabet = ['A'..='D'])]
        pub site: String,
        pub gain: f64,
        #[asn1(default = ReadingMode::On)]
        pub mode: ReadingMode,
    }

    #[derive(Debug, Clone, Copy, PartialEq, Eq, Asn1Codec)]
    pub enum ReadingMode {
        Off,
        On,
    }
}
