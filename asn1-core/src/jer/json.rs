//! JSON values, each as its text in the input.
//!
//! A value is taken apart only one level at a time, so numbers keep their digits, members can be
//! asked for in any order, and nesting costs no stack. Each level reads its contents again.

use alloc::borrow::Cow;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::codec::{Context, Fail, Step};
use crate::error::ErrorKind;

pub(super) const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// A value that is known to be well formed.
#[derive(Clone, Copy)]
pub struct Json<'de>(pub(super) &'de str);

/// One member of an object.
pub struct Property<'de> {
    pub(super) key: Json<'de>,
    pub(super) name: Cow<'de, str>,
    pub(super) value: Json<'de>,
}

/// Why a message has no value to decode, and at which offset.
#[derive(Clone, Copy)]
pub(super) enum Unreadable {
    NotJson(usize),
    TooDeep(usize),
}

/// The value at the front of the input.
///
/// Its depth is checked here in one pass, as the walk would read all of it again at each level.
pub(super) fn message<'de>(cx: &Context<'de>) -> Result<Json<'de>, Unreadable> {
    let value = front(cx.input).map_err(Unreadable::NotJson)?;
    // A BIT STRING is an object, but no level of nesting.
    match value.deeper_than((cx.max_depth as usize).saturating_add(1)) {
        Some(at) => Err(Unreadable::TooDeep(value.offset(cx) + at)),
        None => Ok(value),
    }
}

/// The value at the front of `input`, or the offset at which it stops being JSON.
fn front(input: &[u8]) -> Result<Json<'_>, usize> {
    let text = input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(input);
    match serde_json::Deserializer::from_slice(text).into_iter::<&RawValue>().next() {
        Some(Ok(value)) => Ok(Json(value.get())),
        Some(Err(error)) if !error.is_eof() => {
            let lines =
                text.split_inclusive(|octet| *octet == b'\n').take(error.line().saturating_sub(1));
            let at = lines.map(<[u8]>::len).sum::<usize>() + error.column().saturating_sub(1);
            Err((input.len() - text.len() + at).min(input.len() - 1))
        }
        _ => Err(input.len()),
    }
}

struct Pairs;

impl<'de> Visitor<'de> for Pairs {
    type Value = Vec<(&'de RawValue, &'de RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        core::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

/// The names of the members of `object`.
pub(super) fn names(object: &[u8]) -> impl Iterator<Item = String> {
    let pairs = serde_json::Deserializer::from_slice(object).deserialize_map(Pairs);
    pairs.into_iter().flatten().filter_map(|(key, _)| serde_json::from_str(key.get()).ok())
}

impl<'de> Json<'de> {
    pub(super) fn offset(self, cx: &Context<'_>) -> usize {
        self.0.as_ptr().addr().saturating_sub(cx.input.as_ptr().addr())
    }

    /// Where the first array or object opens that has `levels` around it.
    fn deeper_than(self, levels: usize) -> Option<usize> {
        let (mut depth, mut quoted, mut escaped) = (0, false, false);
        self.0.bytes().position(|octet| {
            match octet {
                _ if escaped => escaped = false,
                b'\\' => escaped = true,
                b'"' => quoted = !quoted,
                b'[' | b'{' if !quoted => depth += 1,
                b']' | b'}' if !quoted => depth -= 1,
                _ => {}
            }
            depth > levels
        })
    }

    pub(super) fn refuse(self, cx: &Context<'_>, text: &'static str) -> Fail {
        cx.fail(ErrorKind::Malformed, text, self.offset(cx))
    }

    pub(super) fn object(self, cx: &Context<'_>) -> Step<Vec<Property<'de>>> {
        let pairs = serde_json::Deserializer::from_str(self.0).deserialize_map(Pairs);
        let property = |(key, value): (&'de RawValue, &'de RawValue)| {
            let key = Json(key.get());
            Ok(Property { key, name: key.string(cx)?, value: Json(value.get()) })
        };
        pairs
            .map_err(|_| self.refuse(cx, "expected a JSON object"))?
            .into_iter()
            .map(property)
            .collect()
    }

    pub(super) fn array(self, cx: &Context<'_>) -> Step<Vec<&'de RawValue>> {
        serde_json::from_str(self.0).map_err(|_| self.refuse(cx, "expected a JSON array"))
    }

    pub(super) fn string(self, cx: &Context<'_>) -> Step<Cow<'de, str>> {
        match self.0.strip_prefix('"').and_then(|text| text.strip_suffix('"')) {
            Some(text) if !text.contains('\\') => Ok(text.into()),
            Some(_) => serde_json::from_str::<String>(self.0)
                .map(Cow::Owned)
                .map_err(|_| self.refuse(cx, "an escape is not a Unicode character")),
            None => Err(self.refuse(cx, "expected a JSON string")),
        }
    }

    pub(super) fn hex(self, cx: &Context<'_>) -> Step<Vec<u8>> {
        let octets = base16ct::mixed::decode_vec(&*self.string(cx)?);
        octets.map_err(|_| self.refuse(cx, "expected pairs of hex digits"))
    }

    /// The digits of a number that has neither a fraction nor an exponent (X.697 21).
    pub(super) fn digits(self, cx: &Context<'_>) -> Step<&'de str> {
        let digits = self.0.strip_prefix('-').unwrap_or(self.0);
        if digits.bytes().all(|octet| octet.is_ascii_digit()) {
            Ok(self.0)
        } else {
            Err(self.refuse(cx, "expected a whole number"))
        }
    }

    /// The values of an object that has exactly the members `names`; `text` says so if not.
    pub(super) fn exactly<const N: usize>(
        self,
        cx: &Context<'_>,
        names: [&str; N],
        text: &'static str,
    ) -> Step<[Self; N]> {
        let properties = if self.0.starts_with('{') { self.object(cx)? } else { Vec::new() };
        let values = names.map(|name| {
            properties.iter().find(|property| property.name == name).map(|property| property.value)
        });
        if properties.len() != N || values.iter().any(Option::is_none) {
            return Err(self.refuse(cx, text));
        }
        Ok(values.map(|value| value.unwrap_or(self)))
    }
}
