//! The interpreter, with the schema embedded as a blob.

use core::hint::black_box;

use asn1_core::dynamic::{Schema, Type, Value};
use asn1_core::*;

use crate::system::sure;

include!(concat!(env!("OUT_DIR"), "/schema.rs"));

#[inline(never)]
fn fresh<'s, R: Rules>(ty: &Type<'s>, message: &[u8]) -> Option<Value<'s>> {
    ty.decode::<R>(message).ok()
}

#[inline(never)]
fn jobs<R: Rules>(ty: Type<'_>, messages: &[&[u8]]) {
    crate::time(messages, &mut |_, message| black_box(&fresh::<R>(&ty, message)).is_some());

    #[cfg(feature = "encode")]
    {
        let values: alloc::vec::Vec<_> =
            messages.iter().map(|message| sure(fresh::<R>(&ty, message))).collect();
        crate::time_encoding(messages, &mut |index, out| {
            ty.encode::<R>(&values[index]).map(|bytes| *out = bytes).is_ok()
        });
    }
}

pub fn run(input: &[u8]) {
    let schema = sure(Schema::from_bytes(SCHEMA).ok());

    macro_rules! root {
        ($index:literal, $calls:ident, $name:literal, $type:ty, $rules:ty) => {
            jobs::<$rules>(sure(schema.get($name)), &crate::messages(input, $index));
        };
    }

    roots!(root);
}
