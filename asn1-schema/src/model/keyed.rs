//! The conditions that test keys outside the value, and how they move out to those keys.
//!
//! Such a *relation* tests the keys of one type, and has a [`Condition::Inside`] for each outcome. That
//! holds the relation for the next type inwards, or at last what is asked of the value.

use super::{Condition, Distance};

impl Distance {
    /// That of a member beside the one that holds the value.
    pub(crate) const SIBLING: Self = Self { boundary: None, up: 0 };
}

impl Condition {
    /// Whether it names keys that are outside the value.
    pub(crate) fn is_relation(&self) -> bool {
        self.contains(&|it| matches!(it, Self::Inside(..)))
    }

    /// The union of two that may name keys. It lies inside the tests of the keys, so that each
    /// element of a list can meet either.
    pub(crate) fn or(self, other: Self) -> Self {
        let (own, theirs) = (self.distance(), other.distance());
        match (own, self, other) {
            (None, a, b) if theirs.is_none() => Self::any([a, b]),
            (Some(_), Self::All(all), b) => Self::all(all.into_iter().map(|a| a.or(b.clone()))),
            (_, a, b) if own < theirs || (own == theirs && matches!(b, Self::All(_))) => b.or(a),
            // Under the same tests of the keys, only the parts for one key meet.
            (_, a, b) if a.key_tests() == b.key_tests() => {
                let mut others = b.insides().into_iter();
                a.with_insides(&mut |up, a| {
                    let b = others.next().cloned().unwrap_or(Self::FALSE);
                    Self::Inside(up, a.or(b).into())
                })
            }
            (_, a, b) if own == theirs => a.with_insides(&mut |up, a| {
                b.clone().with_insides(&mut |_, b| Self::Inside(up, a.clone().or(b).into()))
            }),
            (_, a, b) => a.with_insides(&mut |up, a| Self::Inside(up, a.or(b.clone()).into())),
        }
    }

    /// The parts of the union that is the negation of one that may name keys. The negation lies
    /// inside their tests, as with [`Self::or`], and the tests of one table stay in one part.
    pub(crate) fn exclusions(self) -> Vec<Self> {
        let parts = match self {
            Self::All(all) if all.iter().any(Self::is_relation) => all,
            _ if !self.is_relation() => return vec![self.negated()],
            other => vec![other],
        };
        let mut opposite = |up, inner: Self| {
            let inner = inner.exclusions().into_iter().fold(Self::FALSE, Self::or);
            Self::Inside(up, inner.into()).negated()
        };
        parts.into_iter().map(|part| part.with_insides(&mut opposite).negated()).collect()
    }

    /// The same with each outermost [`Self::Inside`] replaced.
    pub(super) fn with_insides(self, replace: &mut dyn FnMut(Distance, Self) -> Self) -> Self {
        match self {
            Self::Inside(up, inner) => replace(up, *inner),
            other => other.with_parts(&mut |part| part.with_insides(replace)),
        }
    }

    /// What each outermost [`Self::Inside`] asks.
    fn insides(&self) -> Vec<&Self> {
        match self {
            Self::Inside(_, inner) => vec![inner],
            _ => self.parts().iter().flat_map(Self::insides).collect(),
        }
    }

    /// All that lies around each outermost [`Self::Inside`].
    pub(crate) fn key_tests(&self) -> Self {
        self.clone().with_insides(&mut |up, _| Self::Inside(up, Self::TRUE.into()))
    }

    /// That of its farthest key.
    fn distance(&self) -> Option<Distance> {
        match self {
            Self::Inside(up, _) => Some(*up),
            _ => self.parts().iter().filter_map(Self::distance).max(),
        }
    }

    /// What it asks of the value alone, and what it asks of the value and its keys.
    pub(crate) fn split(self) -> (Self, Self) {
        let parts = if let Self::All(all) = self { all } else { vec![self] };
        let (relations, own): (Vec<_>, Vec<_>) = parts.into_iter().partition(Self::is_relation);
        (Self::all(own), Self::all(relations))
    }

    /// The condition on a list, a string or an open type whose values must meet this one. `wrap`
    /// gives that for a condition without keys.
    pub(crate) fn within(self, wrap: &mut dyn FnMut(Self) -> Self) -> Self {
        self.moved(wrap, false)
    }

    /// The same for the type that has the value as its member `name`.
    pub(crate) fn within_member(self, name: &str) -> Self {
        self.moved(&mut |it| Self::component(name, it), true)
    }

    /// Takes it one step out.
    fn moved(self, wrap: &mut dyn FnMut(Self) -> Self, is_member: bool) -> Self {
        let (own, relation) = self.split();
        Self::all([wrap(own), relation.insides_moved(wrap, is_member)])
    }

    fn insides_moved(self, wrap: &mut dyn FnMut(Self) -> Self, is_member: bool) -> Self {
        self.with_insides(&mut |at, inner| match at.up {
            0 if at == Distance::SIBLING && is_member => inner.moved(wrap, true),
            0 => Self::Inside(at, inner.moved(wrap, is_member).into()),
            up => {
                let up = up - usize::from(is_member && at.boundary.is_none());
                Self::Inside(Distance { up, ..at }, inner.insides_moved(wrap, is_member).into())
            }
        })
    }

    /// The nearest boundary that it has a key beyond.
    pub(crate) fn boundary(&self) -> Option<usize> {
        let own = if let Self::Inside(at, _) = self { at.boundary } else { None };
        self.parts().iter().filter_map(Self::boundary).chain(own).min()
    }

    /// The same with each largest part replaced that has no key beyond a boundary.
    pub(crate) fn with_bounded(self, replace: &mut dyn FnMut(Self) -> Self) -> Self {
        let parts = if let Self::All(all) = self { all } else { vec![self] };
        let (far, near): (Vec<_>, Vec<_>) =
            parts.into_iter().partition(|it| it.boundary().is_some());
        Self::all([replace(Self::all(near)), Self::all(far).insides_bounded(replace)])
    }

    fn insides_bounded(self, replace: &mut dyn FnMut(Self) -> Self) -> Self {
        self.with_insides(&mut |at, inner| match at.up {
            0 => Self::Inside(at, inner.with_bounded(replace).into()),
            _ => Self::Inside(at, inner.insides_bounded(replace).into()),
        })
    }

    /// The same for a value that has reached `boundary`, from where the keys beyond it are counted.
    pub(crate) fn at_boundary(self, boundary: Option<usize>) -> Self {
        self.with_insides(&mut |at, inner| {
            let boundary_left = at.boundary.filter(|&it| Some(it) != boundary);
            Self::Inside(
                Distance { boundary: boundary_left, ..at },
                inner.at_boundary(boundary).into(),
            )
        })
    }
}
