//! Assertions about a value and its DER.

use std::fmt::Debug;

use asn1_core::{Asn1Decode, Ber, Cer, Der, Error, ErrorKind};
use asn1_core_suite::{Message, hex, unhex};

/// `der` is the encoding of `value`, which also comes back from BER and CER.
#[track_caller]
pub fn is<T: Message>(value: T, der: &str) {
    let bytes = unhex(der);
    assert_eq!(hex(&value.encode::<Der>().unwrap()), hex(&bytes));
    assert_eq!(T::decode::<Der>(&bytes).unwrap(), value);
    let mut reused = T::decode::<Ber>(&bytes).unwrap();
    reused.decode_into::<Cer>(&value.encode::<Cer>().unwrap()).unwrap();
    assert_eq!(reused, value);
}

/// The kind of the error that `result` must be.
#[track_caller]
pub fn kind<T: Debug>(result: Result<T, Error>) -> ErrorKind {
    result.unwrap_err().kind()
}

/// The error that decoding `der` must give.
#[track_caller]
pub fn refusal<T: for<'de> Asn1Decode<'de> + Debug>(der: &str) -> Error {
    T::decode::<Der>(&unhex(der)).unwrap_err()
}
