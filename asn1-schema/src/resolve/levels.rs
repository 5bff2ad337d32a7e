//! The types that are written around a place, which the `@` paths to keys are read against.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use crate::model::{Constraint, Distance, KeyPath, Member, TypeId, Value};
use crate::syntax::ast::{Component, Name, Path, Structure};

/// A member that is a key, or may hold one.
#[derive(Clone)]
pub(super) struct Offer {
    pub name: String,
    /// The `&id` of its type `CLASS.&id`.
    pub field: Vec<String>,
    /// Its own constraint, if it is an INTEGER.
    pub range: Option<Constraint>,
    pub target: Option<TypeId>,
}

impl Offer {
    pub fn of(member: &Member) -> Self {
        let (field, range) = (member.class_field.clone(), member.ty.constraints.value.clone());
        Self { name: member.name.clone(), field, range, target: member.ty.reference() }
    }
}

/// A SEQUENCE, SET or CHOICE whose members are being resolved.
#[derive(Clone)]
pub(super) struct Enclosing {
    pub structure: Structure,
    pub components: Rc<[Component]>,
    /// Its members so far.
    pub offers: Rc<RefCell<Vec<Offer>>>,
}

/// One of the types that are written around a place.
pub(super) struct Level {
    pub outer: Option<Rc<Level>>,
    /// The structure, the member that the place is in, and how many come before that. A list and a
    /// boundary have none.
    pub inside: Option<(Enclosing, Name, usize)>,
    /// Its number, if it is a [boundary](super::boundaries).
    pub boundary: Option<usize>,
    /// The DEFAULT of the member, which is read after its type.
    pub default: OnceCell<Value>,
}

/// Whether `value` may have a part at the place that `inward` leads to, from its last level.
fn reaches(value: &Value, inward: &[&Level]) -> bool {
    let [rest @ .., level] = inward else { return true };
    let name = level.inside.as_ref().map(|it| &*it.1.text);
    match (value, name) {
        // The members on the way through a boundary or a `COMPONENTS OF` are not known here.
        _ if level.boundary.is_some() || name == Some("") => true,
        (Value::Containing(value) | Value::Typed(_, value), _) => reaches(value, inward),
        (Value::List(all), None) => all.iter().any(|it| reaches(it, rest)),
        // `WITH COMPONENT` has no level.
        (Value::List(all), Some(_)) => all.iter().any(|it| reaches(it, inward)),
        (Value::Choice(own, value), Some(name)) => own == name && reaches(value, rest),
        (Value::Sequence(all), Some(name)) => {
            all.iter().any(|(own, value)| own == name && reaches(value, rest))
        }
        _ => true,
    }
}

impl Level {
    /// `first`, then each level around it.
    pub fn outwards(first: Option<&Self>) -> impl Iterator<Item = &Self> {
        std::iter::successors(first, |level| level.outer.as_deref())
    }

    /// The DEFAULTs that may give the value at `first`, of the members on the way out to the
    /// structure that has `inner` others inside it.
    pub fn defaults(first: Option<&Self>, inner: usize) -> Vec<&Value> {
        let levels = Vec::from_iter(Self::outwards(first));
        let members = levels.iter().enumerate().filter(|it| it.1.inside.is_some()).take(inner + 1);
        let defaults = members.filter_map(|(at, level)| {
            level.default.get().filter(|value| reaches(value, &levels[..at]))
        });
        defaults.collect()
    }
}

/// Where a path leads.
#[derive(Clone)]
pub(super) struct KeyTarget {
    pub path: KeyPath,
    /// The outermost boundary on the way, at which `path` then starts.
    pub boundary: Option<usize>,
    /// How many structures lie inside the one at which `path` starts, across all boundaries.
    pub inner: usize,
    /// The place of the path's first member in its structure.
    pub position: usize,
    pub key: Offer,
}

/// The keys that the open type in the member at hand has taken.
pub(super) type Keys = Vec<KeyPath>;

fn has_member(components: &[Component], name: &str) -> bool {
    components.iter().any(|component| match component {
        Component::Member(member) => &*member.name.text == name,
        Component::Group(_, inside) => has_member(inside, name),
        Component::ComponentsOf(_) | Component::Marker(_) => false,
    })
}

/// How many structures around `level` lie inside the one at which `path` starts.
pub(super) fn start(Path { dots, names }: &Path, level: Option<&Level>) -> Option<usize> {
    let levels = Vec::from_iter(Level::outwards(level).filter(|it| it.boundary.is_none()));
    let structures = Vec::from_iter(levels.iter().filter_map(|level| level.inside.as_ref()));
    let is_sequence = |level: &&Level| {
        level.inside.as_ref().is_some_and(|it| it.0.structure != Structure::Choice)
    };
    // X.682 10.10: dots count from the innermost SEQUENCE or SET, and lists count too.
    let standard = match dots.checked_sub(1) {
        None => structures.len().checked_sub(1),
        Some(more) => (levels.iter().position(is_sequence).map(|first| first + more))
            .filter(|&at| levels.get(at).is_some_and(|level| level.inside.is_some()))
            .map(|at| levels[..at].iter().filter(|level| level.inside.is_some()).count()),
    };
    // Published schemas count without the lists, or forget the dots.
    let mut candidates = standard.into_iter().chain(dots.checked_sub(1)).chain(0..structures.len());
    candidates.find(|&up| {
        structures.get(up).is_some_and(|(it, ..)| {
            has_member(&it.components, &names[0].text)
                || it.offers.borrow().iter().any(|offer| offer.name == *names[0].text)
        })
    })
}

/// How far from `level` the structure is that has `inner` others inside it.
pub(super) fn distance(level: Option<&Level>, inner: usize) -> Distance {
    let (mut distance, mut left) = (Distance::SIBLING, inner);
    for level in Level::outwards(level) {
        match (&level.inside, level.boundary) {
            (Some(_), _) if left == 0 => break,
            (Some(_), _) => (distance.up, left) = (distance.up + 1, left - 1),
            (None, boundary @ Some(_)) => distance = Distance { boundary, up: 0 },
            (None, None) => {}
        }
    }
    distance
}
