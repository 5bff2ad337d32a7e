//! The walk that encodes any type.

use alloc::vec;

use super::condition::Scope;
use super::index::Given;
use super::tables::{
    Around, Body, LoadedNode, Part, Span, TableView, Tables, Use, remainder_constraints,
};
use super::time::HAS_TIMES;
use super::trial::trial_in;
use super::value::{REST, Value, small_integer};
use super::xml::Typed;
use crate::allow::Allow;
use crate::codec::{Encoder, Fail, Presence, Remainder, Step};
use crate::error::ErrorKind;
use crate::impls::kept::check_stand_in;
use crate::spec::{Constraints, Interval, Items, Role, Tag, Untagged, Wide};
use crate::types::Integer;
use crate::types::integer::trim;
use crate::walk::value::{descend_writing, write_explicit};
use crate::walk::{Encode, Inlined, Usage, list, sequence};

pub(super) fn write<E: Encoder>(
    e: &mut E,
    t: &Tables,
    place: &Use,
    value: &Value<'_>,
    around: Around<'_, '_>,
) -> Step {
    let (node, tag, at) = (t.node(place), place.tag, e.position());
    write_explicit!(e: E, Inlined, place.outer, match (&node.body, value) {
        (Body::Sequence(table), Value::Sequence(given)) => {
            components(e, &t.view(table), tag, &Given::new(given, around.key))
        }
        (Body::Choice(table), Value::Choice(name, value)) => {
            alternative(e, &t.view(table), name, value, around.key)
        }
        (Body::List(element), Value::List(values)) => {
            let (mut room, around) = (None, Around { bare: false, ..around });
            let c = t.constraints(node, &mut room);
            list::write_with(e, Usage::<Inlined>::new(tag, c), values.iter(), |e, value| {
                Typed::inner(element, node.item).write(e, t, value, around)
            })
        }
        (Body::Containing(inner), Value::Containing(value)) => {
            descend(e)?;
            let mut room = None;
            let c = t.constraints(node, &mut room);
            let level = e.begin_containing(tag, c);
            Typed::inner(inner, node.item).write(e, t, value, Around { bare: true, ..around })?;
            *e.depth() += 1;
            e.end_containing(c, level)
        }
        (Body::Open { rows, extensible }, _) => row(e, t, *rows, *extensible, value, around),
        (Body::Wrapped(inner), _) => {
            e.call().check_stack(e.position())?;
            write(e, t, inner, value, around)
        }
        _ => leaf(e, t, node, tag, value, around),
    })?;
    // Only now is it known to be a value of the type.
    if node.checks.is_empty() {
        return Ok(());
    }
    let scope = Scope::new(e.call(), at, around.key, const { trial_in(E::RULES, E::COMPACT) });
    t.check(node.checks, place, value, scope)
}

/// Apart from the functions that recurse, so that their frames stay small.
#[inline(never)]
fn leaf<E: Encoder>(
    e: &mut E,
    t: &Tables,
    node: &LoadedNode,
    tag: Tag,
    value: &Value<'_>,
    around: Around<'_, '_>,
) -> Step {
    let mut room = None;
    let c = t.constraints(node, &mut room);
    match (&node.body, value) {
        (Body::Null, Value::Null) => write_leaf(&(), e, tag, c),
        (Body::Boolean, Value::Boolean(value)) => write_leaf(value, e, tag, c),
        // Only the text rules are asked to write what is outside its range, and they need no bounds for that.
        (Body::Word, Value::Integer(_) | Value::BigInteger(_))
            if e.call().allows(Allow::CONSTRAINTS) =>
        {
            integer(e, tag, &const { Constraints::integer(0, true, Interval::ALL) }, value)
        }
        (Body::Word, Value::Integer(value)) => word(e, tag, c, Wide::signed(*value)),
        (Body::Word, Value::BigInteger(value)) => {
            let beyond = if value.is_negative() { Wide::MIN } else { Wide::MAX };
            word(e, tag, c, small_integer(value.as_bytes()).map_or(beyond, Wide::signed))
        }
        (Body::Integer, _) => integer(e, tag, c, value),
        (Body::Real, Value::Real(value)) => write_leaf(value, e, tag, c),
        (Body::Real, Value::ExactReal(value)) => write_leaf(value, e, tag, c),
        (Body::Bits, Value::BitString(value)) => write_leaf(value, e, tag, c),
        (Body::Octets, Value::OctetString(octets))
        | (Body::LegacyText, Value::LegacyText(octets)) => {
            e.call().check_size(c, octets.len(), e.position())?;
            e.octets(tag, c, octets);
            e.end_string()
        }
        (Body::Text, Value::Text(value)) => write_leaf(value, e, tag, c),
        (Body::Oid, Value::Oid(value)) => write_leaf(value, e, tag, c),
        (Body::RelativeOid, Value::RelativeOid(value)) => write_leaf(value, e, tag, c),
        (Body::UtcTime, Value::UtcTime(value)) => write_leaf(value, e, tag, c),
        (Body::GeneralizedTime, Value::GeneralizedTime(value)) => write_leaf(value, e, tag, c),
        (body @ Body::Time(ty), _) if HAS_TIMES => match value.as_time() {
            Some((own, parts)) if own == *ty => ty.write(e, tag, c, parts),
            _ => Err(mismatch(e, body)),
        },
        (Body::Any, Value::Any(value)) => write_leaf(value, e, tag, around.open()),
        (Body::Remainder, Value::Rest(value)) => {
            write_leaf(value, e, tag, remainder_constraints(tag))
        }
        (Body::Enumerated(all), Value::Enumerated(name)) => {
            let index = t.item_named(all, name);
            let index = index.ok_or_else(|| stranger(e, "the type has no such item", name))?;
            if E::RULES.is_text() {
                // These rules need only the identifier, and would count their way to it.
                e.enumerated(tag, Items { identifiers: name, ..Items::NONE }, 0);
            } else {
                e.enumerated(tag, t.items(all), index);
            }
            Ok(())
        }
        (Body::Enumerated(all), Value::UnknownItem(item)) if all.extensible => {
            e.unknown_item(tag, item.number, item.indexed)
        }
        (Body::Choice(table), Value::UnknownAlternative(unknown)) if table.head.extensible => {
            e.unknown_alternative(&t.view(table), unknown.kept, unknown.as_bytes())
        }
        (body, _) => Err(mismatch(e, body)),
    }
}

fn integer<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, value: &Value<'_>) -> Step {
    match value {
        Value::Integer(value) => {
            write_leaf(&Integer { bytes: trim(&value.to_be_bytes()) }, e, tag, c)
        }
        Value::BigInteger(value) => write_leaf(&Integer { bytes: value.as_bytes() }, e, tag, c),
        _ => Err(mismatch(e, &Body::Integer)),
    }
}

fn word<E: Encoder>(e: &mut E, tag: Tag, c: &Constraints<'_>, value: Wide) -> Step {
    e.call().check_integer(c, value, e.position()).map_err(|_| e.call().explain_word())?;
    e.word(tag, c, value.low() as u64);
    Ok(())
}

#[cold]
fn mismatch<E: Encoder>(e: &E, body: &Body) -> Fail {
    let text = match body {
        Body::Null => "expected a `Value::Null`",
        Body::Boolean => "expected a `Value::Boolean`",
        Body::Word | Body::Integer => "expected a `Value::Integer`",
        Body::Real => "expected a `Value::Real`",
        Body::Bits => "expected a `Value::BitString`",
        Body::Octets => "expected a `Value::OctetString`",
        Body::LegacyText => "expected a `Value::LegacyText`",
        Body::Text => "expected a `Value::Text`",
        Body::Oid => "expected a `Value::Oid`",
        Body::RelativeOid => "expected a `Value::RelativeOid`",
        Body::UtcTime => "expected a `Value::UtcTime`",
        Body::GeneralizedTime => "expected a `Value::GeneralizedTime`",
        Body::Time(_) => "expected the `Value` of this time type",
        Body::Any => "expected a `Value::Any`",
        Body::Remainder => "expected a `Value::Rest`",
        Body::Enumerated(_) => "expected a `Value::Enumerated`",
        Body::Sequence(_) => "expected a `Value::Sequence`",
        Body::Choice(_) => "expected a `Value::Choice`",
        Body::List(_) => "expected a `Value::List`",
        Body::Containing(_) => "expected a `Value::Containing`",
        Body::Open { .. } | Body::Wrapped(_) => "expected a `Value::Open`",
    };
    e.fail(ErrorKind::Constraint, text)
}

/// The error for an identifier that the type does not have, which ends the path.
#[cold]
fn stranger<E: Encoder>(e: &E, text: &'static str, name: &str) -> Fail {
    e.fail(ErrorKind::Constraint, text);
    e.call().add_to_error_path(name, 0)
}

/// Counts a level of nesting. Any of them can be recursion here, so each checks the stack.
#[inline(always)]
fn descend<E: Encoder>(e: &mut E) -> Step {
    descend_writing(e)?;
    e.call().check_stack(e.position())
}

/// Runs `then` with the presence bits of `view`, and with how many of `given` are its members.
#[inline(always)]
fn with_presence(
    view: &TableView<'_>,
    given: &Given<'_, '_>,
    then: impl FnOnce(&[u64], usize) -> Step,
) -> Step {
    let (mut few, mut many);
    let words: &mut [u64] = if view.parts.len() <= 64 {
        few = [0];
        &mut few
    } else {
        many = vec![0; view.parts.len().div_ceil(64)];
        &mut many
    };
    let mut known = 0;
    for part in view.parts.iter().filter(|part| part.member.role != Role::UnknownAdditions) {
        let sent = is_sent(view, part, given, &mut known);
        if part.member.optional {
            Presence::set(words, Presence::place(*view.head, part.member), sent);
        }
    }
    then(words, known)
}

/// A group is sent if any of it is (X.691 19.9).
fn is_sent(view: &TableView<'_>, part: &Part, given: &Given<'_, '_>, known: &mut usize) -> bool {
    if let Some(group) = view.group(part) {
        return in_group(view, part, given, |given| {
            group.parts.iter().filter(|part| is_sent(&group, part, given, known)).count() > 0
        });
    }
    let value = given.get(view.tables.name(part.name));
    *known += usize::from(value.is_some());
    value.is_some_and(|value| {
        part.default.is_empty()
            || !with_key(view, part, given, |key| view.tables.is_default(part, value, key))
    })
}

/// Runs `then` with the key of `part`, which is given or else has a DEFAULT.
#[inline(always)]
fn with_key<T>(
    view: &TableView<'_>,
    part: &Part,
    given: &Given<'_, '_>,
    then: impl FnOnce(Option<&Value<'_>>) -> T,
) -> T {
    then(view.key(part, |name| given.get(name), given.outer).as_deref())
}

/// Runs `then` with the components as the members of the group `part` see them.
#[inline(always)]
fn in_group<T>(
    view: &TableView<'_>,
    part: &Part,
    given: &Given<'_, '_>,
    then: impl FnOnce(&Given<'_, '_>) -> T,
) -> T {
    if part.key.is_empty() {
        return then(given);
    }
    with_key(view, part, given, |key| then(&Given::new(given.all, key)))
}

#[inline(never)]
fn components<E: Encoder>(
    e: &mut E,
    view: &TableView<'_>,
    tag: Tag,
    given: &Given<'_, '_>,
) -> Step {
    with_presence(view, given, |words, mut known| {
        let mut unknown = None;
        if known < given.all.len() {
            if view.head.extensible
                && let Some(Value::UnknownAdditions(additions)) = given.get(REST)
            {
                let kept = additions.kept.as_ref().map(|(kept, bytes)| (*kept, &**bytes));
                unknown = sequence::sendable::<E>(kept);
                known += 1;
            }
            if known < given.all.len() {
                return Err(surplus(e, view, given));
            }
        }
        let presence = Presence { words, unknown };
        descend(e)?;
        let mut frame = e.begin_sequence(tag, view, &presence)?;
        members(e, &mut frame, view, &presence, given)?;
        e.end_sequence(frame, view);
        *e.depth() += 1;
        Ok(())
    })
}

/// The error for a component that no member has taken.
#[cold]
fn surplus<E: Encoder>(e: &E, view: &TableView<'_>, given: &Given<'_, '_>) -> Fail {
    for (name, value) in given.all {
        if given.get(name).is_some_and(|first| !core::ptr::eq(first, value)) {
            e.fail(ErrorKind::Duplicate, "the component is given twice");
            return e.call().add_to_error_path(name, 0);
        }
        let mut known = false;
        view.each(&mut |part| {
            known |= match part.member.role {
                Role::UnknownAdditions => {
                    *name == REST && matches!(value, Value::UnknownAdditions(_))
                }
                _ => *name == view.tables.name(part.name),
            };
        });
        if !known {
            return stranger(e, "the type has no such component", name);
        }
    }
    e.fail(ErrorKind::Constraint, "a component is not one of the type's")
}

fn members<E: Encoder>(
    e: &mut E,
    frame: &mut E::Frame,
    view: &TableView<'_>,
    presence: &Presence<'_>,
    given: &Given<'_, '_>,
) -> Step {
    let t = view.tables;
    for position in 0..view.parts.len() {
        let index = view.step(position, E::DECLARATION_ORDER);
        let (part, member) = (&view.parts[index], view.parts[index].member);
        if member.role == Role::UnknownAdditions {
            e.unknown_additions(frame, view, presence)?;
            continue;
        }
        // X.693 9.5: a group is sent even if all that is given of it equals its DEFAULTs.
        let is_given = |part: &Part| given.get(t.name(part.name)).is_some();
        let is_given_group = const { E::RULES.sends_defaults() }
            && view.group(part).is_some_and(|group| group.parts.iter().any(is_given));
        if member.optional && !is_given_group && !presence.get(Presence::place(*view.head, member))
        {
            if E::RULES.sends_defaults() && !part.default.is_empty() {
                send_default(e, frame, view, index, presence, given)?;
            }
            continue;
        }
        let (name, level) = (t.name(part.name), e.begin_member(frame, view, index, presence));
        let written = if let Some(group) = view.group(part) {
            in_group(view, part, given, |given| {
                with_presence(&group, given, |words, _| {
                    let presence = Presence { words, unknown: None };
                    let mut inner = e.begin_group(frame, member, &group, &presence)?;
                    members(e, &mut inner, &group, &presence, given)?;
                    e.end_group(frame, inner);
                    Ok(())
                })
            })
        } else if let Some(value) = given.get(name) {
            with_key(view, part, given, |key| {
                write(e, t, &part.place, value, Around { key, bare: false })
            })
        } else if member.untagged == Untagged::Remainder {
            e.remainder(Tag::NONE, Remainder::OCTETS, &[])
        } else {
            Err(e.fail(ErrorKind::MissingField, "a required value is absent"))
        };
        written
            .and_then(|()| e.check_member(view, index, &level))
            .map_err(|Fail| e.call().add_to_error_path(name, 0))?;
        e.end_member(member, level);
    }
    Ok(())
}

/// Writes the DEFAULT of the member at `index`, if it has one under its key.
#[inline(never)]
fn send_default<E: Encoder>(
    e: &mut E,
    frame: &mut E::Frame,
    view: &TableView<'_>,
    index: usize,
    presence: &Presence<'_>,
    given: &Given<'_, '_>,
) -> Step {
    let (t, part) = (view.tables, &view.parts[index]);
    with_key(view, part, given, |key| {
        let Some(value) = t.default_of(part, key) else { return Ok(()) };
        let level = e.begin_member(frame, view, index, presence);
        write(e, t, &part.place, &value, Around { key, bare: false })
            .map_err(|Fail| e.call().add_to_error_path(t.name(part.name), 0))?;
        e.end_member(part.member, level);
        Ok(())
    })
}

fn alternative<E: Encoder>(
    e: &mut E,
    view: &TableView<'_>,
    name: &str,
    value: &Value<'_>,
    outer: Option<&Value<'_>>,
) -> Step {
    let t = view.tables;
    let index = view.part_named(name);
    let index = index.ok_or_else(|| stranger(e, "the type has no such alternative", name))?;
    let part = &view.parts[index];
    descend(e)?;
    let level = e.begin_alternative(view, index);
    write(e, t, &part.place, value, Around::inside(part, outer))
        .and_then(|()| e.check_member(view, index, &level))
        .map_err(|Fail| e.call().add_to_error_path(name, 0))?;
    e.end_alternative(part.member, level);
    *e.depth() += 1;
    Ok(())
}

#[inline(never)]
fn row<E: Encoder>(
    e: &mut E,
    t: &Tables,
    rows: Span,
    extensible: bool,
    value: &Value<'_>,
    around: Around<'_, '_>,
) -> Step {
    let (row, value) = match value {
        Value::Open(label, value) => (
            t.row_of(rows, around.key, label).ok_or_else(|| e.call().key_mismatch(e.position()))?,
            value,
        ),
        Value::Any(any) => {
            if !extensible || t.row(rows, around.key).is_some() {
                check_stand_in(e.call(), any.marks, e.position())?;
            }
            return write_leaf(any, e, Tag::NONE, around.open());
        }
        _ => return Err(mismatch(e, &Body::Open { rows, extensible })),
    };
    descend(e)?;
    let level = (!around.bare || E::RULES.is_xml()).then(|| e.begin_open());
    Typed::inner(&row.place, row.type_name)
        .write(e, t, value, Around::NOTHING)
        .map_err(|Fail| e.call().add_to_error_path(t.name(row.name), 0))?;
    if let Some(level) = level {
        e.end_open(level);
    }
    *e.depth() += 1;
    Ok(())
}

/// Writes a value that holds no other, as a derived type would.
#[inline(always)]
fn write_leaf(
    value: &(impl Encode + ?Sized),
    e: &mut impl Encoder,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step {
    value.__write(e, Usage::<Inlined>::new(tag, c))
}

impl Typed<'_> {
    #[inline(always)]
    pub fn write<E: Encoder>(
        self,
        e: &mut E,
        t: &Tables,
        value: &Value<'_>,
        around: Around<'_, '_>,
    ) -> Step {
        #[cfg(feature = "xer")]
        if const { E::RULES.is_xml() } {
            let contents = |e: &mut E| write(e, t, self.place, value, around);
            return crate::walk::typed::writing(e, self.xml_type(t), self.is_message, contents);
        }
        write(e, t, self.place, value, around)
    }
}
