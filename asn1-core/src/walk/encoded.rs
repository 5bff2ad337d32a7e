//! A value that keeps its encoding, where a text rule has that encoding in its place.

use core::marker::PhantomData;

use super::strategy::{Compact, Usage};
use super::traits::Decode;
use super::value;
use crate::codec::{Decoder, Step, Visit};
use crate::spec::{Constraints, Tag};

struct New<'a, T>(&'a Constraints<'a>, PhantomData<T>);

impl<'de, T: Decode<'de>> Visit<'de> for New<'_, T> {
    type Output = T;

    fn visit<D: Decoder<'de>>(self, d: &mut D, tag: Tag) -> Step<T> {
        value::read(d, Usage::<Compact>::new(tag, self.0))
    }
}

/// If `_encoded` is next, the `T` that a decoder of its rules makes of its bytes.
#[inline(always)]
pub fn read<'de, T: Decode<'de>, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<Option<T>> {
    d.encoded_value(tag, New(c, PhantomData))
}
