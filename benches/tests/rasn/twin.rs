//! Declares a type once for both libraries, and turns our values into rasn's.

use asn1_core::{BitString, GeneralizedTime, Oid, UtcTime};
use rasn::types as theirs;

/// One of our values, which is also a `T` of rasn's.
pub trait Twin<T> {
    fn twin(&self) -> T;
}

macro_rules! twins {
    ($($ours:ty => $theirs:ty, |$value:ident| $twin:expr;)*) => {$(
        impl Twin<$theirs> for $ours {
            fn twin(&self) -> $theirs {
                let $value = self;
                $twin
            }
        }
    )*};
}

macro_rules! alike {
    ($($type:ty),*) => { twins!($($type => $type, |value| value.clone();)*); };
}

alike!((), bool, u8, u16, u32, u64, i8, i16, i32, i64, String);

twins! {
    i128 => theirs::Integer, |value| (*value).into();
    Vec<u8> => theirs::OctetString, |value| value.clone().into();
    BitString => theirs::BitString, |value| value.iter().collect();
    String => theirs::Ia5String, |value| value.as_str().try_into().unwrap();
    String => theirs::VisibleString, |value| value.as_str().try_into().unwrap();
    String => theirs::PrintableString, |value| value.as_str().try_into().unwrap();
    String => theirs::NumericString, |value| value.as_str().try_into().unwrap();
    String => theirs::GeneralString, |value| value.as_str().try_into().unwrap();
    String => theirs::BmpString, |value| {
        let bytes: Vec<u8> = value.encode_utf16().flat_map(u16::to_be_bytes).collect();
        bytes[..].try_into().unwrap()
    };
    Oid => theirs::ObjectIdentifier, |value| {
        let arcs: Vec<u32> = value.arcs().map(|arc| arc.try_into().unwrap()).collect();
        theirs::ObjectIdentifier::new(arcs).unwrap()
    };
    UtcTime => theirs::UtcTime, |value| theirs::UtcTime::from_timestamp(value.to_unix(), 0).unwrap();
    GeneralizedTime => theirs::GeneralizedTime, |value| {
        theirs::UtcTime::from_timestamp(value.to_unix().unwrap(), 0).unwrap().fixed_offset()
    };
}

impl<T, U: Twin<T>> Twin<Option<T>> for Option<U> {
    fn twin(&self) -> Option<T> {
        self.as_ref().map(U::twin)
    }
}

impl<T, U: Twin<T>> Twin<Box<T>> for Box<U> {
    fn twin(&self) -> Box<T> {
        Box::new(U::twin(self))
    }
}

impl<T, U: Twin<T>> Twin<Vec<T>> for Vec<U> {
    fn twin(&self) -> Vec<T> {
        self.iter().map(U::twin).collect()
    }
}

impl<T: Eq, U: Twin<T>> Twin<theirs::SetOf<T>> for Vec<U> {
    fn twin(&self) -> theirs::SetOf<T> {
        theirs::SetOf::from_vec(self.iter().map(U::twin).collect())
    }
}

/// A module with the types `Ours` and `Theirs`. Attributes stand as `[ours] [rasn's]`, and types as
/// `ours => rasn's`. rasn's derive goes by spelling, so it gets `Option` and numbers as bare tokens.
macro_rules! pair {
    (struct $name:ident [$($our:tt)*] [$($their:meta),*] {
        $(
            $field:ident [$($ours:tt)*] [$($theirs:tt)*]
            $our_type:ty => $their_type:tt $(<$inner:ty>)?,
        )*
    }) => {
        pub mod $name {
            use super::*;

            #[derive(Debug, PartialEq, asn1_core::Asn1Encode, asn1_core::Asn1Decode)]
            #[asn1($($our)*)]
            pub struct Ours { $(#[asn1($($ours)*)] pub $field: $our_type),* }

            #[derive(Debug, PartialEq, AsnType, Encode, Decode)]
            $(#[$their])*
            pub struct Theirs { $(#[rasn($($theirs)*)] $field: $their_type $(<$inner>)?),* }

            impl Twin<Theirs> for Ours {
                fn twin(&self) -> Theirs {
                    Theirs { $($field: self.$field.twin()),* }
                }
            }
        }
    };
    (choice $name:ident [$($our:tt)*] [$($their:meta),*] {
        $($variant:ident [$($ours:tt)*] [$($theirs:tt)*] $our_type:ty => $their_type:ty,)*
    }) => {
        pub mod $name {
            use super::*;

            #[derive(Debug, PartialEq, asn1_core::Asn1Encode, asn1_core::Asn1Decode)]
            #[asn1($($our)*)]
            pub enum Ours { $(#[asn1($($ours)*)] $variant($our_type)),* }

            #[derive(Debug, PartialEq, AsnType, Encode, Decode)]
            #[rasn(choice)]
            $(#[$their])*
            pub enum Theirs { $(#[rasn($($theirs)*)] $variant($their_type)),* }

            impl Twin<Theirs> for Ours {
                fn twin(&self) -> Theirs {
                    match self { $(Self::$variant(value) => Theirs::$variant(value.twin())),* }
                }
            }
        }
    };
    (enumerated $name:ident [$($our:tt)*] [$($their:meta),*] {
        $($item:ident [$($ours:tt)*] [$($theirs:tt)*] = [$($number:tt)+],)*
    }) => {
        pub mod $name {
            use super::*;

            #[derive(Clone, Copy, Debug, PartialEq, asn1_core::Asn1Encode, asn1_core::Asn1Decode)]
            #[asn1($($our)*)]
            pub enum Ours { $(#[asn1($($ours)*)] $item = $($number)+),* }

            #[derive(Clone, Copy, Debug, PartialEq, AsnType, Encode, Decode)]
            #[rasn(enumerated)]
            $(#[$their])*
            pub enum Theirs { $(#[rasn($($theirs)*)] $item = $($number)+),* }

            impl Twin<Theirs> for Ours {
                fn twin(&self) -> Theirs {
                    match self { $(Self::$item => Theirs::$item),* }
                }
            }

            pub fn draw(rng: &mut fastrand::Rng) -> Ours {
                rng.choice([$(Ours::$item),*]).unwrap()
            }
        }
    };
}
pub(crate) use pair;
