//! The constraints that no encoding depends on, as conditions on a value.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use asn1_core::__private::Settings;

use super::{Model, Ranges, Real, Type, Value};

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
    /// Each character, or octet of a legacy string, is one of these.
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
    /// This, which has an [`Self::Again`] inside it.
    Recursive(Box<Condition>),
    /// It meets the innermost [`Self::Recursive`] around this. The number is that of the constraint.
    Again(usize),
    /// What cannot be checked, and whether that is worth a warning. A model has none.
    Unknown(bool),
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
    /// One with `@`. The condition is on the type that has the member, or on one so many types
    /// further out.
    Relation(usize),
}

impl Condition {
    pub(crate) const TRUE: Self = Self::All(Vec::new());
    pub(crate) const FALSE: Self = Self::Any(Vec::new());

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
        if matches!(&others[..], [Self::Not(a), b] if **a == *b) {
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
    /// so that with `true` no valid value is refused. Sets `warns` if one is worth it.
    pub(crate) fn decided(self, guess: bool, warns: &mut bool) -> Self {
        match self {
            Self::Not(inner) => inner.decided(!guess, warns).negated(),
            Self::Count(0, inner) => Self::each(inner.negated().decided(guess, warns)),
            Self::Unknown(is_worth_it) => {
                *warns |= is_worth_it;
                if guess { Self::TRUE } else { Self::FALSE }
            }
            other => other.with_parts(&mut |part| part.decided(guess, warns)),
        }
    }

    /// The conditions that it is made of.
    fn parts(&self) -> &[Self] {
        match self {
            Self::Any(all) | Self::All(all) => all,
            Self::Not(it)
            | Self::Has(_, it)
            | Self::Row(_, it)
            | Self::Count(_, it)
            | Self::Nth(_, it)
            | Self::Contents(it)
            | Self::Recursive(it) => std::slice::from_ref(&**it),
            _ => &[],
        }
    }

    /// The same with each of its [parts](Self::parts) changed.
    fn with_parts(self, change: &mut dyn FnMut(Self) -> Self) -> Self {
        match self {
            Self::Any(all) => Self::any(Vec::from_iter(all.into_iter().map(change))),
            Self::All(all) => Self::all(Vec::from_iter(all.into_iter().map(change))),
            Self::Not(inner) => change(*inner).negated(),
            Self::Has(name, inner) => Self::has(&name, change(*inner)),
            Self::Row(key, inner) => Self::row(&key, change(*inner)),
            Self::Count(count, inner) => Self::Count(count, change(*inner).into()),
            Self::Nth(index, inner) => Self::Nth(index, change(*inner).into()),
            Self::Contents(inner) => Self::contents(change(*inner)),
            Self::Recursive(inner) => Self::Recursive(change(*inner).into()),
            leaf => leaf,
        }
    }

    /// The same with each [`Self::Has`] that is on the value itself replaced.
    pub(crate) fn with_members(self, replace: &dyn Fn(&str, Self) -> Self) -> Self {
        match self {
            Self::Has(name, inner) => replace(&name, *inner),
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

    /// The same as all of the constraint `number`, which may include itself. It can do so for parts
    /// of a value of which none lies in another, since a check then visits each part once.
    pub(crate) fn closed(self, number: usize) -> Self {
        let paths = self.paths_to(number);
        let is_apart = |path: &Vec<&str>| {
            !path.is_empty() && paths.iter().filter(|it| it.starts_with(path)).count() == 1
        };
        match (paths.is_empty(), paths.iter().all(is_apart)) {
            (true, _) => self,
            (_, true) => Self::Recursive(self.into()),
            _ => self.without(number),
        }
    }

    /// The members on the way to each [`Self::Again`] of `number`. Any other step is `""`.
    fn paths_to(&self, number: usize) -> Vec<Vec<&str>> {
        let mut paths = Vec::from_iter(self.parts().iter().flat_map(|it| it.paths_to(number)));
        let step = match self {
            Self::Again(own) if *own == number => return vec![Vec::new()],
            // Inside another recursion it has ways without end.
            Self::Recursive(_) => return [paths.clone(), paths].concat(),
            Self::Has(name, _) => name,
            Self::Count(..) | Self::Nth(..) | Self::Contents(_) | Self::Row(..) => "",
            _ => return paths,
        };
        paths.iter_mut().for_each(|path| path.insert(0, step));
        paths
    }

    fn without(self, number: usize) -> Self {
        match self {
            Self::Again(own) if own == number => Self::Unknown(true),
            other => other.with_parts(&mut |part| part.without(number)),
        }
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
