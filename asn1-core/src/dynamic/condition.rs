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
use super::tables::{Body, Span, Tables, Use};
use super::time::HAS_TIMES;
use super::value::Value;
use crate::allow::Allow;
use crate::codec::{Call, Fail, Step};
use crate::error::ErrorKind;
use crate::spec::{Interval, View, Wide};
use crate::types::RealComponents;
use crate::types::iso::{IsoTime, Settings, Time};
use crate::walk::{Described, Encoding};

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
    /// For an open type, `name` is that of the type of the value.
    pub fn of_member(self, name: &str) -> Self {
        Self::new(code::HAS, |w| {
            w.octets(name.as_bytes());
            w.0.extend(self.0);
        })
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

    /// `self`, which [`Self::again`] inside it stands for.
    pub fn recursive(self) -> Self {
        Self::new(code::RECURSIVE, |w| w.0.extend(self.0))
    }

    /// A part of a value meets the recursive condition that the value must.
    pub fn again() -> Self {
        Self::new(code::AGAIN, |_| ())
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

/// What a condition is inside of.
#[derive(Clone, Copy)]
struct Scope<'a> {
    call: &'a Call,
    at: usize,
    /// How many more conditions may lie inside each other.
    depth: u8,
    /// The innermost recursive condition, and the value that it was last applied to.
    recursion: Option<(&'a [u8], &'a Value<'a>)>,
}

impl Tables {
    /// Checks `value` against `checks`: the text of each one's error, and its condition.
    #[inline(never)]
    pub(super) fn check(
        &self,
        call: &Call,
        checks: Span,
        place: &Use,
        value: &Value<'_>,
        at: usize,
    ) -> Step {
        let mut r = Reader(checks.of(&self.blob));
        while let (Some(text), Some(condition)) = (r.text(), r.octets()) {
            let scope = Scope { call, at, depth: MAX_DEPTH, recursion: None };
            if !call.allows(Allow::CONSTRAINTS)
                && self.holds(condition, place, value, scope) != Some(true)
            {
                if let Some((ErrorKind::StackLimit, _)) = call.failure() {
                    return Err(Fail);
                }
                call.fail_described(
                    ErrorKind::Constraint,
                    "the value breaks a constraint",
                    &text,
                    at,
                );
                return Err(call.offer(Allow::CONSTRAINTS));
            }
        }
        Ok(())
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
            (code::NOT, ..) => !self.holds(r.0, place, value, scope)?,
            (code::HAS, Body::Sequence(table) | Body::Choice(table), _) => {
                let (name, view) = (r.text()?, self.view(table));
                let own = view.part_named(name).map(|index| &view.parts[index]);
                let part = own.or_else(|| view.find(|own| own == name))?;
                match (
                    value.get(name),
                    &part.key.is_empty().then(|| self.constant(part.default)).flatten(),
                ) {
                    (Some(value), _) | (None, Some(value)) => {
                        self.holds(r.0, &part.place, value, scope)?
                    }
                    (None, None) => false,
                }
            }
            (code::HAS, Body::Time(_), _) if HAS_TIMES => match time()?.component(r.text()?) {
                Some(number) => self.holds(r.0, place, &Value::Integer(number.into()), scope)?,
                None => false,
            },
            (code::HAS, Body::Open { rows, .. }, _) => match (r.text()?, value) {
                (wanted, Value::Open(label, value)) if wanted == *label => {
                    self.holds(r.0, &self.row_labelled(*rows, label)?.place, value, scope)?
                }
                _ => false,
            },
            (code::SETTINGS, ..) if HAS_TIMES => value.as_time()?.1.has(Settings(r.number()?)),
            (code::COMPARES, ..) if HAS_TIMES => {
                let order = time()?.compare(r.text()?);
                order.is_some_and(|order| r.0.contains(&(order as u8)))
            }
            (code::RECURSIVE, ..) => {
                self.holds(r.0, place, value, Scope { recursion: Some((r.0, value)), ..scope })?
            }
            (code::AGAIN, ..) => {
                let (again, _) = scope.recursion.filter(|it| !core::ptr::addr_eq(it.1, value))?;
                scope.call.check_stack(scope.at).ok()?;
                let scope = Scope { depth: MAX_DEPTH, recursion: Some((again, value)), ..scope };
                self.holds(again, place, value, scope)?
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
