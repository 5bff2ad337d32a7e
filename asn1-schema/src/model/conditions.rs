//! The constraints that no encoding depends on, as conditions on a value.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use asn1_core::__private::Settings;

use super::{Model, Ranges, Real, Type, TypeId, Value};

/// How far out of a value a key lies. The greater is the farther.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Distance {
    /// The number of the boundary that it lies beyond, if any. A type that is written inside a
    /// boundary, such as an argument, cannot tell how deep it will be used.
    pub(crate) boundary: Option<usize>,
    /// How many SEQUENCEs, SETs and CHOICEs to leave first, from that boundary on.
    pub(crate) up: usize,
}

/// What a value must meet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// One of these.
    Any(Vec<Condition>),
    /// All of these.
    All(Vec<Condition>),
    /// Not this.
    Not(Box<Condition>),
    /// The component or alternative is there, and meets this. A time has the components that
    /// [`asn1_core::Time::component`] names.
    Has(String, Box<Condition>),
    /// It is the value of an open type, has the row with this key, and meets this.
    Row(Value, Box<Condition>),
    /// It is this value, which holds no other.
    Is(Value),
    /// It is one of these integers.
    Range(Ranges),
    /// It has one of these sizes. Named bits are counted to the last that is set.
    Size(Ranges),
    /// It is an OCTET STRING that, read as UTF-8, has one of these numbers of characters.
    Utf8Size(Ranges),
    /// Each character is one of these. [`asn1_core::spells_only`] reads those of a legacy string.
    Alphabet(Ranges),
    /// It is a REAL from the first to the second.
    Between(Real, Real),
    /// It is a REAL with one of these mantissas, this base, and one of these exponents.
    Components(Vec<RangeInclusive<i128>>, u8, Vec<RangeInclusive<i128>>),
    /// It is a time with these settings.
    Settings(Settings),
    /// It is a time that compares with this one in one of these ways.
    Compares(String, Vec<Ordering>),
    /// Just so many elements meet this.
    Count(usize, Box<Condition>),
    /// The element at this index meets this.
    Nth(usize, Box<Condition>),
    /// What the string contains meets this.
    Contents(Box<Condition>),
    /// It is kept encoded, as an open type or in a string, and decodes as this open type of one type.
    Decodes(TypeId),
    /// This, which has an [`Self::Again`] of the same number inside it.
    Recursive(usize, Box<Condition>),
    /// It meets the innermost [`Self::Recursive`] of this number around this.
    Again(usize),
    /// The member that leads to the value with a table constraint meets this. It is a member of the
    /// type that lies so far out. A model has none.
    Inside(Distance, Box<Condition>),
    /// What cannot be checked, and why, if that is worth a warning. A model has none.
    Unknown(Option<&'static str>),
}

/// One constraint.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Check {
    /// What it asks.
    pub condition: Condition,
    /// The text of the error.
    pub text: String,
    pub(crate) source: Source,
}

/// Where a [`Check`] comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    /// It waits for this job of the resolver's.
    Job(usize),
    Subtype,
    /// A table constraint without `@`.
    Column,
    /// One with `@`, which is still to be moved to the type that has its keys.
    Relation,
}

impl Source {
    pub fn job(self) -> Option<usize> {
        if let Self::Job(index) = self { Some(index) } else { None }
    }
}

impl Condition {
    pub(crate) const TRUE: Self = Self::All(Vec::new());
    pub(crate) const FALSE: Self = Self::Any(Vec::new());
    /// What a later version may add, and what only people can check.
    pub(crate) const UNSAID: Self = Self::Unknown(None);

    /// What is not checked, with a warning that ends in `cause`.
    pub(crate) const fn unchecked(cause: &'static str) -> Self {
        Self::Unknown(Some(cause))
    }

    /// The union, in which the integers are one set and each member is named once.
    pub(crate) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        let (mut others, mut numbers) = (Vec::new(), Vec::new());
        let (mut members, mut places) = (Vec::<(String, Vec<Self>)>::new(), HashMap::new());
        let flat =
            parts.into_iter().flat_map(|it| if let Self::Any(all) = it { all } else { vec![it] });
        for part in flat {
            match part {
                _ if part == Self::TRUE => return part,
                Self::Range(set) => numbers.extend_from_slice(set.intervals()),
                Self::Has(name, inner) => {
                    let place = *places.entry(name.clone()).or_insert(members.len());
                    members.extend((place == members.len()).then_some((name, Vec::new())));
                    members[place].1.push(*inner);
                }
                other => others.push(other),
            }
        }
        others.extend((!numbers.is_empty()).then(|| Self::Range(Ranges::new(numbers))));
        others.extend(members.into_iter().map(|(name, all)| Self::has(&name, Self::any(all))));
        // X.880 has `linkedId ABSENT | linkedId PRESENT`, with comments.
        if matches!(&others[..], [Self::Not(a), b] if **a == *b && !b.has_unknown()) {
            return Self::TRUE;
        }
        if others.len() == 1 { others.remove(0) } else { Self::Any(others) }
    }

    pub(crate) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let flat =
            parts.into_iter().flat_map(|it| if let Self::All(all) = it { all } else { vec![it] });
        match Vec::from_iter(flat) {
            all if all.contains(&Self::FALSE) => Self::FALSE,
            mut all if all.len() == 1 => all.remove(0),
            all => Self::All(all),
        }
    }

    /// The same with a marker after it. That refuses nothing, so nothing is left unchecked.
    pub(crate) fn extended(self) -> Self {
        let root = if self.is_relation() { Self::FALSE } else { self };
        Self::any([root.decided(false, &mut None), Self::UNSAID])
    }

    pub(crate) fn negated(self) -> Self {
        match self {
            Self::Not(inner) => *inner,
            _ if self == Self::TRUE => Self::FALSE,
            _ if self == Self::FALSE => Self::TRUE,
            _ => Self::Not(self.into()),
        }
    }

    pub(crate) fn has(name: &str, inner: Self) -> Self {
        if inner == Self::FALSE { inner } else { Self::Has(name.to_owned(), inner.into()) }
    }

    pub(crate) fn row(key: &Value, inner: Self) -> Self {
        if inner == Self::FALSE { inner } else { Self::Row(key.clone(), inner.into()) }
    }

    /// The value is not of the row with this key, or meets `inner`.
    pub(crate) fn if_row(key: &Value, inner: Self) -> Self {
        Self::row(key, inner.negated()).negated()
    }

    /// The member is absent, or meets `inner`.
    pub(crate) fn component(name: &str, inner: Self) -> Self {
        Self::has(name, inner.negated()).negated()
    }

    /// Every element meets `inner`.
    pub(crate) fn each(inner: Self) -> Self {
        if inner == Self::TRUE { inner } else { Self::Count(0, inner.negated().into()) }
    }

    pub(crate) fn contents(inner: Self) -> Self {
        if inner == Self::TRUE { inner } else { Self::Contents(inner.into()) }
    }

    /// The same with each [`Self::Unknown`] taken as `guess`, or under a negation as its opposite,
    /// so that with `true` no valid value is refused. Sets `cause` if one is worth a warning.
    pub(crate) fn decided(self, guess: bool, cause: &mut Option<&'static str>) -> Self {
        match self {
            Self::Not(inner) => inner.decided(!guess, cause).negated(),
            Self::Count(0, inner) => Self::each(inner.negated().decided(guess, cause)),
            Self::Unknown(own) => {
                *cause = own.max(*cause);
                if guess { Self::TRUE } else { Self::FALSE }
            }
            other => other.with_parts(&mut |part| part.decided(guess, cause)),
        }
    }

    /// The conditions that it is made of.
    pub(super) fn parts(&self) -> &[Self] {
        match self {
            Self::Any(all) | Self::All(all) => all,
            Self::Not(it)
            | Self::Has(_, it)
            | Self::Row(_, it)
            | Self::Count(_, it)
            | Self::Nth(_, it)
            | Self::Contents(it)
            | Self::Inside(_, it)
            | Self::Recursive(_, it) => std::slice::from_ref(&**it),
            _ => &[],
        }
    }

    /// The same with each of its [parts](Self::parts) changed.
    pub(crate) fn with_parts(self, change: &mut dyn FnMut(Self) -> Self) -> Self {
        match self {
            Self::Any(all) => Self::any(Vec::from_iter(all.into_iter().map(change))),
            Self::All(all) => Self::all(Vec::from_iter(all.into_iter().map(change))),
            Self::Not(inner) => change(*inner).negated(),
            Self::Has(name, inner) => Self::has(&name, change(*inner)),
            Self::Row(key, inner) => Self::row(&key, change(*inner)),
            Self::Count(count, inner) => Self::Count(count, change(*inner).into()),
            Self::Nth(index, inner) => Self::Nth(index, change(*inner).into()),
            Self::Contents(inner) => Self::contents(change(*inner)),
            Self::Recursive(number, inner) => Self::Recursive(number, change(*inner).into()),
            Self::Inside(up, inner) => Self::Inside(up, change(*inner).into()),
            leaf => leaf,
        }
    }

    /// The same with each [`Self::Has`] that is on the value itself replaced.
    pub(crate) fn with_members(self, replace: &dyn Fn(&str, Self) -> Self) -> Self {
        match self {
            Self::Has(name, inner) => replace(&name, *inner),
            // What lies around an `Inside` is asked of the keys.
            Self::Any(_) | Self::Inside(..) if self.is_relation() => {
                self.with_insides(&mut |at, it| Self::Inside(at, it.with_members(replace).into()))
            }
            Self::Any(_) | Self::All(_) | Self::Not(_) => {
                self.with_parts(&mut |part| part.with_members(replace))
            }
            other => other,
        }
    }

    /// Whether it, or any part at any depth, `is_it`.
    pub(crate) fn contains(&self, is_it: &dyn Fn(&Self) -> bool) -> bool {
        is_it(self) || self.parts().iter().any(|part| part.contains(is_it))
    }

    /// Whether any part of it cannot be checked.
    pub(crate) fn has_unknown(&self) -> bool {
        self.contains(&|it| matches!(it, Self::Unknown(_)))
    }

    /// The open types of each [`Self::Decodes`] in it.
    pub(crate) fn tried(&self) -> Vec<TypeId> {
        match self {
            Self::Decodes(id) => vec![*id],
            _ => self.parts().iter().flat_map(Self::tried).collect(),
        }
    }

    /// The same with each of those changed.
    pub(crate) fn with_tried(self, change: &mut dyn FnMut(TypeId) -> Self) -> Self {
        match self {
            Self::Decodes(id) => change(id),
            other => other.with_parts(&mut |part| part.with_tried(change)),
        }
    }

    /// The same as all of the constraint `number`, which may include itself for parts of a value.
    pub(crate) fn closed(self, number: usize) -> Self {
        let recurs = |it: &Self| it.contains(&|part| *part == Self::Again(number));
        if !recurs(&self) {
            return self;
        }
        // The keys outside the value are not those outside its part.
        let (own, relation) = self.without_circle(number).split();
        let own =
            if recurs(&own) { Self::Recursive(number, own.recursion_last().into()) } else { own };
        Self::all([own.clone(), relation.with_again(number, &own)])
    }

    /// The same with `body` in place of each [`Self::Again`] of this number.
    fn with_again(self, number: usize, body: &Self) -> Self {
        match self {
            Self::Again(own) if own == number => body.clone(),
            other => other.with_parts(&mut |part| part.with_again(number, body)),
        }
    }

    /// The same without the constraint `number` on the value itself.
    fn without_circle(self, number: usize) -> Self {
        match self {
            Self::Again(own) if own == number => {
                Self::unchecked("it is defined in terms of itself")
            }
            Self::Any(_) | Self::All(_) | Self::Not(_) | Self::Recursive(..) => {
                self.with_parts(&mut |part| part.without_circle(number))
            }
            other => other,
        }
    }

    /// The same in the order in which a branch that fails does so before it recurses.
    fn recursion_last(self) -> Self {
        let mut sorted = self.with_parts(&mut Self::recursion_last);
        if let Self::Any(all) | Self::All(all) = &mut sorted {
            all.sort_by_cached_key(|it| it.contains(&|part| matches!(part, Self::Again(_))));
        }
        sorted
    }

    /// How many conditions it is made of, and how deep they lie.
    pub(crate) fn extent(&self) -> (usize, usize) {
        let extents = self.parts().iter().map(Self::extent);
        extents.fold((1, 1), |(size, depth), part| (size + part.0, depth.max(part.1 + 1)))
    }
}

impl Model {
    /// The checks of `ty`, with those that it inherits first.
    pub fn checks<'a>(&'a self, ty: &'a Type) -> Vec<&'a Check> {
        let layers = Vec::from_iter(self.layers(ty));
        layers.into_iter().rev().flat_map(|layer| &layer.checks).collect()
    }
}
