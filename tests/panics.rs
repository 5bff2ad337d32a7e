//! A user's code that panics in the middle of a call.

use std::panic::{AssertUnwindSafe, catch_unwind};

use asn1_core::{Asn1Encode, Der};

#[derive(Asn1Encode)]
#[asn1(validate = |_| -> bool { panic!("the user's fault") })]
struct Faulty(u8);

#[test]
fn a_vec_keeps_its_content_when_a_validate_function_panics() {
    let mut out = b"earlier".to_vec();
    let call = AssertUnwindSafe(|| (true, Faulty(1)).encode_to::<Der>(&mut out));
    assert!(catch_unwind(call).is_err());
    assert_eq!(out, b"earlier");
}
