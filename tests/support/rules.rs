//! The binary rules as values, so that one test body serves them all.

use std::fmt::Debug;

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Asn1Decode, Asn1Encode, DecodeOwned, Error, Options};

/// A type that tests can encode, decode, compare and show.
pub trait Message: Asn1Encode + DecodeOwned + PartialEq + Debug + 'static {}

impl<T: Asn1Encode + DecodeOwned + PartialEq + Debug + 'static> Message for T {}

macro_rules! rules {
    ($d:tt $($rule:ident)*) => {
        /// One of the binary encoding rules.
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Rule {
            $($rule,)*
        }

        /// Evaluates an expression with a type that stands for a [`Rule`]:
        /// `with_rule!(rule, R => value.encode::<R>())`.
        #[macro_export]
        macro_rules! with_rule {
            ($d value:expr, $d name:ident => $d body:expr) => {
                match $d value {
                    $($crate::Rule::$rule => {
                        type $d name = ::asn1_core::$rule;
                        $d body
                    })*
                }
            };
        }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$rule),*];
        }
    };
}

rules!($ Ber Der Cer Aper Uper Oer Coer);

impl Rule {
    /// The rule that is called `name`, in any case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|rule| rule.is(name))
    }

    /// Whether this is one of `names`, which spaces separate.
    pub fn is(self, names: &str) -> bool {
        let own = with_rule!(self, R => <R as asn1_core::Rules>::NAME);
        names.split(' ').any(|name| name.eq_ignore_ascii_case(own))
    }

    pub fn encode<T: Asn1Encode + ?Sized>(self, value: &T) -> Result<Vec<u8>, Error> {
        with_rule!(self, R => value.encode::<R>())
    }

    pub fn encode_to<T: Asn1Encode>(self, value: &T, out: &mut Vec<u8>) -> Result<(), Error> {
        with_rule!(self, R => value.encode_to::<R>(out))
    }

    pub fn encode_to_slice<T: Asn1Encode>(self, value: &T, out: &mut [u8]) -> Result<usize, Error> {
        with_rule!(self, R => value.encode_to_slice::<R>(out))
    }

    pub fn encoded_len<T: Asn1Encode>(self, value: &T) -> Result<usize, Error> {
        with_rule!(self, R => value.encoded_len::<R>())
    }

    pub fn decode<'de, T: Asn1Decode<'de>>(self, bytes: &'de [u8]) -> Result<T, Error> {
        self.decode_with(Options::new(), bytes)
    }

    pub fn decode_with<'de, T: Asn1Decode<'de>>(
        self,
        options: Options,
        bytes: &'de [u8],
    ) -> Result<T, Error> {
        with_rule!(self, R => options.decode::<R, T>(bytes))
    }

    pub fn decode_into<T: DecodeOwned>(self, value: &mut T, bytes: &[u8]) -> Result<(), Error> {
        with_rule!(self, R => value.decode_into::<R>(bytes))
    }

    pub fn decode_value<'s>(self, ty: Type<'s>, bytes: &[u8]) -> Result<Value<'s>, Error> {
        with_rule!(self, R => ty.decode::<R>(bytes))
    }

    pub fn encode_value(self, ty: Type<'_>, value: &Value<'_>) -> Result<Vec<u8>, Error> {
        with_rule!(self, R => ty.encode::<R>(value))
    }
}
