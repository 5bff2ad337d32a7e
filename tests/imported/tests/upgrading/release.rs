// Written by `asn1 import`. Edit the schema, not this file.

#[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]
pub mod stored {
    use asn1_core::{Any, Asn1Codec, Containing};

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    #[asn1(automatic_tags)]
    pub struct Digest {
        #[asn1(range = 0..=9)]
        pub id: u8,
        #[asn1(defined_by = id)]
        pub with: Digests,
    }

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    #[asn1(open = u8)]
    pub enum Digests {
        #[asn1(key = 1)]
        Boolean(bool),
        #[asn1(key = 2)]
        Null(()),
    }

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    #[asn1(automatic_tags)]
    pub struct Record {
        /// Note: a DEFAULT that holds an open type is not applied: the component is OPTIONAL.
        pub digest: Option<Digest>,
        /// Note: the constraint `({Digests})` is not enforced.
        #[asn1(range = 0..=9, default = 1)]
        pub id: u8,
        /// Note: the open type is left encoded: `({Digests} {@id})` does not name an earlier, required component of the same SEQUENCE or SET.
        pub with: Any,
        pub seal: Containing<Any>,
        #[asn1(range(0..=7, extensible))]
        pub count: i64,
    }
}
