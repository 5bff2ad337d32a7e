// Written by `asn1 import`. Edit the schema, not this file.

/// Grows as 3GPP's RRC does: a later release fills the empty sequences.
#[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]
pub mod growing {
    extern crate alloc;
    use alloc::vec::Vec;
    use asn1_core::{Asn1Codec, Containing};

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    #[asn1(automatic_tags)]
    pub struct Setup {
        pub a: bool,
        pub non_critical_extension: Option<SetupNonCriticalExtension>,
    }

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    #[asn1(automatic_tags)]
    pub struct SetupNonCriticalExtension {}

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    #[asn1(automatic_tags)]
    pub struct Carrier {
        pub c: Containing<Setup>,
        pub last: bool,
    }

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    #[asn1(automatic_tags)]
    pub enum Message {
        Setup(Setup),
        MessageClassExtension(MessageMessageClassExtension),
    }

    pub type MessageMessageClassExtension = SetupNonCriticalExtension;

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    pub struct Listed(pub Vec<ListedItem>);

    #[derive(Debug, Clone, PartialEq, Asn1Codec, serde::Serialize, serde::Deserialize)]
    #[asn1(automatic_tags)]
    pub struct ListedItem {
        pub a: bool,
        pub non_critical_extension: Option<ListedItemNonCriticalExtension>,
    }

    pub type ListedItemNonCriticalExtension = SetupNonCriticalExtension;

    pub const PLAIN: Setup = Setup {
        a: true,
        non_critical_extension: Some(SetupNonCriticalExtension {}),
    };
}
