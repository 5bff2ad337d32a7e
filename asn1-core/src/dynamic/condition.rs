//! The constraints that no encoding depends on, such as `WITH COMPONENTS`.
//!
//! A condition is a code and its operands. It is run from the blob, and one that cannot be read
//! does not hold.

use alloc::vec::Vec;
use core::cmp::Ordering;
use core::ops::RangeInclusive;

use super::blob::{Reader, Writer};
use super::constant;
use super::default::equal;
use super::tables::{Body, Row, Span, Tables, Use};
use super::time::HAS_TIMES;
use super::value::Value;
use crate::allow::Allow;
use crate::codec::{Call, Context, Fail, Step, Unpadded};
use crate::error::{Error, ErrorKind};
use crate::spec::{Interval, View, Wide};
use crate::types::iso::{IsoTime, Settings, Time};
use crate::types::{RealComponents, spells_only};
use crate::walk::{Described, Encoding};

/// Whether the interpreter can try kept bytes, and so has a decoder for each encoder. If not, no
/// schema needs that.
pub(super) const HAS_TRIALS: bool = cfg!(feature = "dynamic-trials");

pub(super) const NO_TRIALS: &str =
    "the schema checks bytes that stay encoded, which needs the feature `dynamic-trials`";

/// Decodes all the input of a context as the type of a row.
pub(super) type Trial = fn(&Context<'_>, &Tables, &Row) -> Result<(), Error>;

/// The importer writes none that is deeper.
pub const MAX_DEPTH: u8 = 200;

mod code {
    pub const ANY: u8 = 0;
    pub const ALL: u8 = 1;
    pub const NOT: u8 = 2;
    pub const HAS: u8 = 3;
    pub const IS: u8 = 4;
    pub const RANGE: u8 = 5;
    pub const SIZE: u8 = 6;
    pub const ALPHABET: u8 = 7;
    pub const BETWEEN: u8 = 8;
    pub const COUNT: u8 = 9;
    pub const NTH: u8 = 10;
    pub const CONTENTS: u8 = 11;
    pub const COMPONENTS: u8 = 12;
    pub const SETTINGS: u8 = 13;
    pub const COMPARES: u8 = 14;
    pub const RECURSIVE: u8 = 15;
    pub const AGAIN: u8 = 16;
    pub const ROW: u8 = 17;
    pub const DECODES: u8 = 18;
    pub const UTF8_SIZE: u8 = 19;
    pub const LEGACY_ALPHABET: u8 = 20;
}

/// A condition, as the blob has it.
pub struct Condition(pub(super) Vec<u8>);

impl Condition {
    fn new(code: u8, operands: impl FnOnce(&mut Writer)) -> Self {
        let mut w = Writer(alloc::vec![code]);
        operands(&mut w);
        Self(w.0)
    }

    /// One of `all` holds.
    pub fn any(all: Vec<Self>) -> Self {
        Self::new(code::ANY, |w| all.iter().for_each(|each| w.octets(&each.0)))
    }

    /// Each of `all` holds.
    pub fn all(all: Vec<Self>) -> Self {
        Self::new(code::ALL, |w| all.iter().for_each(|each| w.octets(&each.0)))
    }

    /// `self` does not hold.
    pub fn negated(self) -> Self {
        Self::new(code::NOT, |w| w.0.extend(self.0))
    }

    /// The component or alternative `name`, or that number in a time, is there and meets `self`.
    pub fn of_member(self, name: &str) -> Self {
        Self::new(code::HAS, |w| {
            w.octets(name.as_bytes());
            w.0.extend(self.0);
        })
    }

    /// The value of an open type has the row at `index`, and meets `self`.
    pub fn of_row(self, index: usize) -> Self {
        self.numbered(code::ROW, index)
    }

    pub(super) fn decodes(node: u32) -> Self {
        Self::new(code::DECODES, |w| w.number(node.into()))
    }

    /// The value is this one, which holds no other.
    pub fn is(value: &Value<'_>) -> Self {
        Self::new(code::IS, |w| w.0.extend(constant::to_bytes(value)))
    }

    /// An INTEGER is in `set`.
    pub fn range(set: &[Interval]) -> Self {
        Self::among(code::RANGE, set)
    }

    /// The size is in `set`.
    pub fn size(set: &[Interval]) -> Self {
        Self::among(code::SIZE, set)
    }

    /// Each character is in `set`.
    pub fn alphabet(set: &[Interval]) -> Self {
        Self::among(code::ALPHABET, set)
    }

    /// The same for the octets of a legacy string, as [`spells_only`] reads them.
    pub fn legacy_alphabet(set: &[Interval]) -> Self {
        Self::among(code::LEGACY_ALPHABET, set)
    }

    /// The number of characters that octets have in UTF-8 is in `set`.
    pub fn utf8_size(set: &[Interval]) -> Self {
        Self::among(code::UTF8_SIZE, set)
    }

    fn among(code: u8, set: &[Interval]) -> Self {
        Self::new(code, |w| set.iter().flat_map(|it| [it.lo, it.hi]).for_each(|end| w.bound(end)))
    }

    /// A REAL lies from `low` to `high`.
    pub fn between(low: f64, high: f64) -> Self {
        Self::new(code::BETWEEN, |w| [low, high].iter().for_each(|it| w.octets(&it.to_be_bytes())))
    }

    /// A REAL is one of `set`.
    pub fn components(set: RealComponents<'_>) -> Self {
        Self::new(code::COMPONENTS, |w| {
            w.octet(set.base);
            for ranges in [set.mantissa, set.exponent] {
                let ends = ranges.iter().flat_map(|range| [range.start(), range.end()]);
                w.octets(&Vec::from_iter(ends.flat_map(|end| end.to_be_bytes())));
            }
        })
    }

    /// A time has `settings`.
    pub fn settings(settings: Settings) -> Self {
        Self::new(code::SETTINGS, |w| w.number(settings.0))
    }

    /// A time compares with `other` in one of these `orders`.
    pub fn compares(other: &str, orders: &[Ordering]) -> Self {
        Self::new(code::COMPARES, |w| {
            w.octets(other.as_bytes());
            w.0.extend(orders.iter().map(|order| *order as u8));
        })
    }

    /// `self`, which [`Self::again`] of the same `label` inside it stands for.
    pub fn recursive(self, label: usize) -> Self {
        self.numbered(code::RECURSIVE, label)
    }

    /// A part of a value meets the innermost recursive condition with this `label`.
    pub fn again(label: usize) -> Self {
        Self::new(code::AGAIN, |w| w.count(label))
    }

    /// Just `count` elements meet `self`.
    pub fn counted(self, count: usize) -> Self {
        self.numbered(code::COUNT, count)
    }

    /// The element at `index` meets `self`.
    pub fn of_element(self, index: usize) -> Self {
        self.numbered(code::NTH, index)
    }

    fn numbered(self, code: u8, number: usize) -> Self {
        Self::new(code, |w| {
            w.count(number);
            w.0.extend(self.0);
        })
    }

    /// What a string contains meets `self`.
    pub fn of_contents(self) -> Self {
        Self::new(code::CONTENTS, |w| w.0.extend(self.0))
    }
}

/// Whether the intervals that are all of `r` have `number`.
fn is_among(mut r: Reader<'_>, number: Wide) -> Option<bool> {
    while !r.0.is_empty() {
        if (Interval { lo: r.bound(Wide::MIN)?, hi: r.bound(Wide::MAX)? }).contains(number) {
            return Some(true);
        }
    }
    Some(false)
}

/// The ranges that [`Condition::components`] has written as `octets`.
fn ranges(octets: &[u8]) -> Vec<RangeInclusive<i128>> {
    let (pairs, _) = octets.as_chunks::<16>().0.as_chunks();
    pairs.iter().map(|[low, high]| i128::from_be_bytes(*low)..=i128::from_be_bytes(*high)).collect()
}

/// A recursive condition, and those around it.
struct Recursion<'a> {
    label: u64,
    condition: &'a [u8],
    outer: Option<&'a Recursion<'a>>,
}

/// What a condition is inside of.
#[derive(Clone, Copy)]
pub(super) struct Scope<'a> {
    call: &'a Call,
    at: usize,
    /// The key of the open type that is at hand or further in.
    key: Option<&'a Value<'a>>,
    trial: Trial,
    /// What bytes that cannot be tried count as: the verdict that refuses no message.
    guess: bool,
    /// How many more conditions may lie inside each other.
    depth: u8,
    recursion: Option<&'a Recursion<'a>>,
}

impl<'a> Scope<'a> {
    /// That of the checks of the value `at`.
    #[inline(always)]
    pub fn new(call: &'a Call, at: usize, key: Option<&'a Value<'a>>, trial: Trial) -> Self {
        Self { call, at, key, trial, guess: true, depth: MAX_DEPTH, recursion: None }
    }
}

impl Tables {
    /// Checks `value` against `checks`: the text of each one's error, and its condition.
    #[inline(never)]
    pub(super) fn check(
        &self,
        checks: Span,
        place: &Use,
        value: &Value<'_>,
        scope @ Scope { call, at, .. }: Scope<'_>,
    ) -> Step {
        let mut r = Reader(checks.of(&self.blob));
        while let (Some(text), Some(condition)) = (r.text(), r.octets()) {
            if !call.allows(Allow::CONSTRAINTS)
                && self.holds(condition, place, value, scope) != Some(true)
            {
                if call.has_failed() {
                    return Err(Fail);
                }
                call.fail_described(
                    ErrorKind::Constraint,
                    "the value breaks a constraint",
                    &Unpadded(text),
                    at,
                );
                return Err(call.offer(Allow::CONSTRAINTS));
            }
        }
        Ok(())
    }

    /// Whether `value`, if it is kept encoded, decodes as the one row of the open type `node`.
    #[cold]
    fn decodes(&self, node: usize, value: &Value<'_>, scope: Scope<'_>) -> Option<bool> {
        let Body::Open { rows, .. } = self.nodes.get(node)?.body else { return None };
        let (row, Scope { call, at, trial, guess, .. }) = (rows.of(&self.rows).first()?, scope);
        let bytes = match value {
            _ if !call.checks_kept_bytes() => return Some(guess),
            Value::Any(any) if !any.is_encoding() => return Some(false),
            Value::Any(any) if any.rules.family() == call.rules.family() => any.as_bytes(),
            Value::OctetString(octets) if !call.rules.is_text() => octets,
            Value::BitString(bits) if !call.rules.is_text() => bits.as_bytes(),
            _ => return Some(guess),
        };
        Some(call.decodes(call.rules, bytes, at, &|cx| trial(cx, self, row)).ok()?.unwrap_or(guess))
    }

    fn holds(
        &self,
        condition: &[u8],
        place: &Use,
        value: &Value<'_>,
        scope: Scope<'_>,
    ) -> Option<bool> {
        let scope = Scope { depth: scope.depth.checked_sub(1)?, ..scope };
        let (mut r, place) = (Reader(condition), self.unwrapped(place));
        let (code, node) = (r.octet()?, self.node(place));
        let time = || value.as_time().map(|(_, parts)| Time::from_parts(&parts));
        let whole = |number: usize| Wide::unsigned(number as u128);
        Some(match (code, &node.body, value) {
            (code::ANY | code::ALL, ..) => {
                while !r.0.is_empty() {
                    if self.holds(r.octets()?, place, value, scope)? == (code == code::ANY) {
                        return Some(code == code::ANY);
                    }
                }
                code == code::ALL
            }
            (code::NOT, ..) => {
                !self.holds(r.0, place, value, Scope { guess: !scope.guess, ..scope })?
            }
            (code::HAS, Body::Sequence(table) | Body::Choice(table), _) => {
                let (name, view) = (r.text()?, self.view(table));
                let own = view.part_named(name).map(|index| &view.parts[index]);
                let part = own.or_else(|| view.find(|own| own == name))?;
                // The DEFAULT of an open type depends on its key. That of a list of them does not.
                let is_list = matches!(self.node(self.unwrapped(&part.place)).body, Body::List(_));
                let is_fixed = part.key.is_empty() || is_list;
                match (value.get(name), &is_fixed.then(|| self.constant(part.default)).flatten()) {
                    (Some(inner), _) if !part.key.is_empty() => {
                        let mut verdict = None;
                        view.each_with_key(value, scope.key, &mut |own, key| {
                            if core::ptr::eq(own, part) {
                                verdict =
                                    self.holds(r.0, &part.place, inner, Scope { key, ..scope });
                            }
                        });
                        verdict?
                    }
                    (Some(inner), _) | (None, Some(inner)) => {
                        self.holds(r.0, &part.place, inner, Scope { key: None, ..scope })?
                    }
                    (None, None) => false,
                }
            }
            (code::HAS, Body::Time(_), _) if HAS_TIMES => match time()?.component(r.text()?) {
                Some(number) => self.holds(r.0, place, &Value::Integer(number.into()), scope)?,
                None => false,
            },
            (code::ROW, Body::Open { rows, .. }, Value::Open(label, value)) => {
                let row = rows.of(&self.rows).get(r.below(usize::MAX)?)?;
                self.row_of(*rows, scope.key, label).is_some_and(|own| core::ptr::eq(own, row))
                    && self.holds(r.0, &row.place, value, Scope { key: None, ..scope })?
            }
            (code::ROW, ..) => false,
            (code::DECODES, ..) if HAS_TRIALS => {
                self.decodes(r.below(usize::MAX)?, value, scope)?
            }
            (code::SETTINGS, ..) if HAS_TIMES => value.as_time()?.1.has(Settings(r.number()?)),
            (code::COMPARES, ..) if HAS_TIMES => {
                let order = time()?.compare(r.text()?);
                order.is_some_and(|order| r.0.contains(&(order as u8)))
            }
            (code::RECURSIVE, ..) => {
                let own = Recursion { label: r.number()?, condition: r.0, outer: scope.recursion };
                self.holds(r.0, place, value, Scope { recursion: Some(&own), ..scope })?
            }
            (code::AGAIN, ..) => {
                let (label, mut again) = (r.number()?, scope.recursion?);
                while again.label != label {
                    again = again.outer?;
                }
                scope.call.recur(scope.at).ok()?;
                let scope = Scope { depth: MAX_DEPTH, recursion: Some(again), ..scope };
                self.holds(again.condition, place, value, scope)?
            }
            (code::COMPONENTS, ..) => {
                let (base, mantissa, exponent) =
                    (r.octet()?, &ranges(r.octets()?), &ranges(r.octets()?));
                let set = RealComponents { mantissa, base, exponent };
                match value {
                    Value::Real(real) => set.admits(*real),
                    Value::ExactReal(exact) => set.admits_exact(exact),
                    _ => return None,
                }
            }
            (code::IS, _, Value::ExactReal(exact)) => {
                let listed = constant::read(r.0)?;
                exact.to_f64().is_some_and(|float| equal(&Value::Real(float), &listed, false))
            }
            (code::IS, ..) => equal(value, &constant::read(r.0)?, node.constraints.named_bits),
            (code::RANGE, _, Value::Integer(number)) => is_among(r, Wide::signed(*number))?,
            (code::RANGE, _, Value::BigInteger(big)) => {
                is_among(r, Wide::from_octets(big.as_bytes(), true))?
            }
            (code::SIZE, _, Value::BitString(bits)) => match Described::<Encoding>::__view(bits) {
                View::Bits(bits) if node.constraints.named_bits => {
                    is_among(r, whole(bits.trimmed().len))?
                }
                _ => is_among(r, whole(bits.len()))?,
            },
            (code::SIZE, _, Value::OctetString(all) | Value::LegacyText(all)) => {
                is_among(r, whole(all.len()))?
            }
            (code::SIZE, _, Value::Text(text)) => is_among(r, whole(text.chars().count()))?,
            (code::SIZE, _, Value::List(all)) => is_among(r, whole(all.len()))?,
            (code::ALPHABET, _, Value::Text(text)) => {
                text.chars().all(|c| is_among(Reader(r.0), Wide::character(c)) == Some(true))
            }
            (code::ALPHABET, _, Value::LegacyText(all)) => {
                all.iter().all(|c| is_among(Reader(r.0), whole((*c).into())) == Some(true))
            }
            (code::LEGACY_ALPHABET, _, Value::LegacyText(all)) => {
                spells_only(all, &|c| is_among(Reader(r.0), Wide::character(c)) == Some(true))
            }
            (code::UTF8_SIZE, _, Value::OctetString(all)) => {
                is_among(r, whole(all.iter().filter(|octet| **octet & 0xc0 != 0x80).count()))?
            }
            (code::BETWEEN, ..) => {
                let mut end = || Some(f64::from_be_bytes(r.octets()?.try_into().ok()?));
                (end()?..=end()?).contains(&match value {
                    Value::Real(real) => *real,
                    Value::ExactReal(exact) => exact.to_f64_saturating(),
                    _ => return None,
                })
            }
            (code::COUNT, Body::List(element), Value::List(all)) => {
                let mut left = r.below(usize::MAX)?;
                let scope = Scope { guess: scope.guess == (left > 0), ..scope };
                for value in all {
                    let is_met = self.holds(r.0, element, value, scope)?;
                    let Some(fewer) = left.checked_sub(is_met.into()) else { return Some(false) };
                    left = fewer;
                }
                left == 0
            }
            (code::NTH, Body::List(element), Value::List(all)) => {
                match all.get(r.below(usize::MAX)?) {
                    Some(value) => self.holds(r.0, element, value, scope)?,
                    None => false,
                }
            }
            (code::CONTENTS, Body::Containing(inner), Value::Containing(value)) => {
                self.holds(r.0, inner, value, scope)?
            }
            _ => return None,
        })
    }
}
