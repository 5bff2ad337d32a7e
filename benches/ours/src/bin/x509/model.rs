//! The certificate of RFC 5280, parsed as deeply as rasn-pkix and x509-cert parse it: names down to
//! each attribute's type and encoded value, and extensions down to their encoded value.

/// The model for one kind of storage; the brackets hold its lifetime, if it has one.
macro_rules! model {
    ([$($a:lifetime)?], $bytes:ty, $oid:ty) => {
        use asn1_core::{Any, Asn1Decode, Asn1Encode, BitString, Integer};

        #[derive(Asn1Encode, Asn1Decode)]
        pub struct Certificate<$($a)?> {
            tbs: Tbs<$($a)?>,
            algorithm: Algorithm<$($a)?>,
            signature: BitString<$bytes>,
        }

        #[derive(Asn1Encode, Asn1Decode)]
        struct Tbs<$($a)?> {
            #[asn1(explicit = 0, default = 0)]
            version: u8,
            serial: Integer<$bytes>,
            algorithm: Algorithm<$($a)?>,
            issuer: Name<$($a)?>,
            validity: super::Validity,
            subject: Name<$($a)?>,
            key: PublicKey<$($a)?>,
            #[asn1(implicit = 1)]
            issuer_id: Option<BitString<$bytes>>,
            #[asn1(implicit = 2)]
            subject_id: Option<BitString<$bytes>>,
            #[asn1(explicit = 3, size = 1..)]
            extensions: Option<List<$($a,)? Extension<$($a)?>>>,
        }

        #[derive(Asn1Encode, Asn1Decode)]
        struct Algorithm<$($a)?> {
            id: $oid,
            parameters: Option<Any<$bytes>>,
        }

        #[derive(Asn1Encode, Asn1Decode)]
        struct Name<$($a)?>(List<$($a,)? RelativeName<$($a)?>>);

        #[derive(Asn1Encode, Asn1Decode)]
        struct RelativeName<$($a)?>(#[asn1(set_of, size = 1..)] List<$($a,)? Attribute<$($a)?>>);

        #[derive(Asn1Encode, Asn1Decode)]
        struct Attribute<$($a)?> {
            id: $oid,
            value: Any<$bytes>,
        }

        #[derive(Asn1Encode, Asn1Decode)]
        struct PublicKey<$($a)?> {
            algorithm: Algorithm<$($a)?>,
            key: BitString<$bytes>,
        }

        #[derive(Asn1Encode, Asn1Decode)]
        struct Extension<$($a)?> {
            id: $oid,
            #[asn1(default = false)]
            critical: bool,
            value: $bytes,
        }
    };
}

use asn1_core::{Asn1Decode, Asn1Encode, GeneralizedTime, UtcTime};

#[derive(Asn1Encode, Asn1Decode)]
struct Validity {
    not_before: Time,
    not_after: Time,
}

#[derive(Asn1Encode, Asn1Decode)]
enum Time {
    Utc(UtcTime),
    General(GeneralizedTime),
}

pub mod owned {
    type List<T> = Vec<T>;
    model!([], Vec<u8>, asn1_core::Oid);
}

pub mod borrowed {
    type List<'a, T> = Vec<T>;
    model!(['a], &'a [u8], asn1_core::Oid<&'a [u8]>);
}

pub mod arena {
    type List<'a, T> = &'a [T];
    model!(['a], &'a [u8], asn1_core::Oid<&'a [u8]>);
}
