//! The walk that decodes any type.

use alloc::{borrow::Cow, boxed::Box, vec::Vec};

use super::condition::Scope;
use super::index::{Index, SHORT};
use super::open;
use super::tables::{
    Around, Body, LoadedNode, Part, TableView, Tables, Use, remainder_constraints,
};
use super::time::HAS_TIMES;
use super::trial::trial_in;
use super::value::{Component, REST, Value, component, real, small_integer};
use super::xml::Typed;
use crate::allow::Allow;
use crate::calls::{Rules, run_decoder};
use crate::codec::checks::TOO_WIDE;
use crate::codec::progress::may_lack_parts;
use crate::codec::{Call, Context, Decoder, Fail, Picked, RawContents, Step};
use crate::error::ErrorKind;
use crate::impls::vec;
use crate::kept::{UnknownAdditions, UnknownAlternative, UnknownItem};
use crate::spec::{Constraints, Role, Tag, Untagged, Wide};
use crate::types::Integer;
use crate::types::iso::TimeType;
use crate::walk::value::{self, descend_reading, read_explicit, stored};
use crate::walk::{Decode, Inlined, Usage, default, list};

/// Reads a whole message, and gives its length too.
pub(super) fn message<'s, R: Rules>(
    cx: &Context<'_>,
    t: &'s Tables,
    ty: Typed<'_>,
    around: Around<'_, 's>,
) -> Step<(Value<'s>, usize)> {
    run_decoder::<R, _>(cx, true, |d| {
        let mut value = Value::Null;
        ty.read(d, t, around, &mut value).map(|()| value)
    })
}

/// Reads a value into `out`, which is `Null`. Values are built in place because moving one that
/// has just been written stalls the processor.
pub(super) fn read<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    t: &'s Tables,
    place: &Use,
    around: Around<'_, 's>,
    out: &mut Value<'s>,
) -> Step {
    let (node, tag, at) = (t.node(place), place.tag, d.position());
    read_explicit!(d: D, Inlined, place.outer, match &node.body {
        Body::Null => d.null(tag),
        Body::Boolean => d.boolean(tag).map(|value| set(out, Value::Boolean(value))),
        Body::Word => word(d, t, node, tag, out),
        Body::Sequence(table) => components(d, &t.view(table), tag, around.key, out),
        Body::Choice(table) => alternative(d, &t.view(table), around.key, out),
        Body::List(element) => elements(d, t, node, tag, element, around, out),
        Body::Containing(inner) => contained(d, t, node, tag, inner, around, out),
        Body::Open { rows, extensible } => open::read(d, t, *rows, *extensible, around, out),
        Body::Wrapped(inner) => {
            d.context().check_stack(d.position())?;
            read(d, t, inner, around, out)
        }
        _ => leaf(d, t, node, tag, around, out),
    }
    .inspect_err(|_| {
        if const { D::RULES.is_text() } {
            explain_encoded(d.context(), &node.body, at);
        }
    }))?;
    if node.checks.is_empty() || may_lack_parts(d, at) {
        return Ok(());
    }
    let scope = Scope::new(d.context(), at, around.key, const { trial_in(D::RULES, D::COMPACT) });
    t.check(node.checks, place, out, scope)
}

/// Corrects the error if the value `at` is the `_encoded` of a `WithRaw` or a `Lazy`. To read that
/// here, a program with a text rule would have to hold an interpreter for each binary rule.
#[cold]
fn explain_encoded(cx: &Context<'_>, body: &Body, at: usize) {
    let takes_one = matches!(
        body,
        Body::Any | Body::Open { .. } | Body::Remainder | Body::Containing(_) | Body::Wrapped(_)
    );
    let is_next = |start: &str| {
        let text = cx.input.iter().skip(at).filter(|octet| !octet.is_ascii_whitespace());
        text.take(start.len()).eq(start.as_bytes())
    };
    if !takes_one
        && cx.base.get() == 0
        && ["<_encoded><rules>", r#"{"_encoded":{"rules""#].into_iter().any(is_next)
    {
        let text = "only a `WithRaw` or a `Lazy` reads `_encoded` for a value whose type is known";
        cx.drop_error();
        cx.fail(ErrorKind::WrongRules, text, at);
    }
}

/// Reads a value that holds no other, as a derived type would.
#[inline(always)]
pub(super) fn new<'de, T: Decode<'de>, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<T> {
    value::read(d, Usage::<Inlined>::new(tag, c))
}

/// Overwrites a `Null`, which needs no drop.
#[inline(always)]
pub(super) fn set<'s>(out: &mut Value<'s>, value: Value<'s>) {
    core::mem::forget(core::mem::replace(out, value));
}

#[inline(never)]
fn word<'de, D: Decoder<'de>>(
    d: &mut D,
    t: &Tables,
    node: &LoadedNode,
    tag: Tag,
    out: &mut Value<'_>,
) -> Step {
    let mut room = None;
    let c = t.constraints(node, &mut room);
    if d.context().allows(Allow::CONSTRAINTS) {
        return any_word(d, tag, c, out);
    }
    let word = d.word(tag, c).map_err(|_| d.context().explain_word())?;
    set(out, Value::Integer(if c.signed { (word as i64).into() } else { word.into() }));
    Ok(())
}

/// Reads an integer of any size in place of a word, so that one outside its range is held too.
#[cold]
fn any_word<'de, D: Decoder<'de>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    out: &mut Value<'_>,
) -> Step {
    let (at, unbounded) = (d.position(), Constraints { width: 0, signed: true, ..*c });
    let value: Integer = new(d, tag, &unbounded.bounded(c.bounds))?;
    let wide = Wide::from_octets(value.as_bytes(), true);
    if c.permits(wide) && !c.holds(wide) {
        return Err(d.context().fail(ErrorKind::Overflow, TOO_WIDE, at));
    }
    set(out, integer(value));
    Ok(())
}

/// Corrects the error of an ENUMERATED, which was worded for a Rust integer.
#[cold]
fn explain_item(cx: &Call) -> Fail {
    match cx.failure() {
        Some((kind @ ErrorKind::Overflow, _)) => {
            cx.reword(kind, "the number of an item is too large")
        }
        _ => Fail,
    }
}

#[inline(never)]
fn time<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    ty: TimeType,
    tag: Tag,
    c: &Constraints<'_>,
) -> Step<Value<'s>> {
    if matches!(ty, TimeType::Time | TimeType::Duration) {
        d.context().charge(size_of::<crate::Time>(), d.position())?;
    }
    ty.read(d, tag, c).map(|parts| Value::of_time(ty, &parts))
}

fn integer<'s>(value: Integer) -> Value<'s> {
    small_integer(value.as_bytes()).map_or(Value::BigInteger(value), Value::Integer)
}

/// Apart from the functions that recurse, so that their frames stay small.
#[inline(never)]
fn leaf<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    t: &'s Tables,
    node: &LoadedNode,
    tag: Tag,
    around: Around<'_, '_>,
    out: &mut Value<'s>,
) -> Step {
    let mut room = None;
    let c = t.constraints(node, &mut room);
    let value = match &node.body {
        Body::Integer => integer(new(d, tag, c)?),
        Body::Enumerated(all) => {
            let item = d.named_item(tag, t.items(all), |name| t.item_named(all, name));
            match item.map_err(|_| explain_item(d.context()))? {
                Picked::Known(index) => {
                    let name = all.items.of(&t.item_names).get(index);
                    Value::Enumerated(name.map_or("", |name| t.name(*name)))
                }
                Picked::Unknown { number, indexed } => {
                    Value::UnknownItem(UnknownItem { number, indexed })
                }
            }
        }
        Body::Real => real(new(d, tag, c)?, c),
        Body::Bits => Value::BitString(new(d, tag, c)?),
        Body::Octets | Body::LegacyText => {
            // `new` would also link the code that reads a `Vec<u8>` as a list of numbers.
            let mut octets = Vec::new();
            value::fill_octets(&mut octets, d, tag, c)?;
            if c.charset.is_legacy() {
                Value::LegacyText(octets)
            } else {
                Value::OctetString(octets)
            }
        }
        Body::Text => Value::Text(new(d, tag, c)?),
        Body::Oid | Body::RelativeOid => {
            if matches!(node.body, Body::RelativeOid) {
                Value::RelativeOid(new(d, tag, c)?)
            } else {
                Value::Oid(new(d, tag, c)?)
            }
        }
        Body::UtcTime => Value::UtcTime(d.time(tag)?),
        Body::GeneralizedTime => Value::GeneralizedTime(d.time(tag)?),
        Body::Time(ty) if HAS_TIMES => time(d, *ty, tag, c)?,
        Body::Remainder => Value::Rest(new(d, tag, remainder_constraints(tag))?),
        _ => Value::Any(new(d, tag, around.open())?),
    };
    set(out, value);
    Ok(())
}

/// Counts a level of nesting. Any of them can be recursion here, so each checks the stack.
#[inline(always)]
pub(super) fn descend<'de, D: Decoder<'de>>(d: &mut D) -> Step {
    descend_reading(d)?;
    d.context().check_stack(d.position())
}

#[inline]
pub(super) fn boxed<'s, 'de, D: Decoder<'de>>(d: &D) -> Step<Box<Value<'s>>> {
    d.context().charge(size_of::<Value<'_>>(), d.position())?;
    Ok(Box::new(Value::Null))
}

#[inline(never)]
fn components<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    view: &TableView<'s>,
    tag: Tag,
    outer: Option<&Value<'s>>,
    out: &mut Value<'s>,
) -> Step {
    // Room for this many optional components is taken before it is known that they come.
    const SPARE: u16 = 6;
    descend(d)?;
    let mut frame = d.begin_sequence(tag, view)?;
    let head = view.head;
    let room = head.roots - head.optionals + SPARE.min(head.optionals + head.additions);
    let mut found = Vec::new();
    grow(d, &mut found, room.into())?;
    members(d, &mut frame, view, outer, &mut found)
        .inspect_err(|_| d.explain_members(&frame, view))?;
    d.end_sequence(&mut frame, view)?;
    *d.depth() += 1;
    if D::ANY_ORDER || !head.ordered {
        sort(view, &mut found);
    }
    set(out, Value::Sequence(found));
    Ok(())
}

/// Makes room for `more` components. Paying for them also ends a walk over types that take no input.
#[inline]
fn grow<'de, D: Decoder<'de>>(d: &D, found: &mut Vec<Component<'_>>, more: usize) -> Step {
    d.context().charge(more.saturating_mul(size_of::<Component<'_>>()), d.position())?;
    if found.capacity() == 0 {
        *found = Vec::with_capacity(more);
    } else {
        found.reserve_exact(more);
    }
    Ok(())
}

/// Adds a component that is `Null` so far.
#[inline(always)]
fn push<'s, 'de, D: Decoder<'de>>(d: &D, found: &mut Vec<Component<'s>>, name: &'s str) -> Step {
    if found.len() == found.capacity() {
        grow(d, found, found.len().max(1))?;
    }
    // Always so. Saying it lets the component be written straight into its place.
    if found.len() < found.capacity() {
        found.push((name, Value::Null));
    }
    Ok(())
}

#[inline(never)]
fn push_value<'s, 'de, D: Decoder<'de>>(
    d: &D,
    found: &mut Vec<Component<'s>>,
    name: &'s str,
    value: Value<'s>,
) -> Step {
    push(d, found, name)?;
    found.last_mut().map(|(_, out)| set(out, value)).ok_or(Fail)
}

/// Puts components that came in the order of the rules in that of the definition.
fn sort<'s>(view: &TableView<'s>, found: &mut Vec<Component<'s>>) {
    let name_of = |part: &Part| match part.member.role {
        Role::UnknownAdditions => REST,
        _ => view.tables.name(part.name),
    };
    if found.len() <= SHORT {
        let mut unsorted = &mut found[..];
        return view.each(&mut |part| {
            let name = name_of(part);
            if let Some(at) = unsorted.iter().position(|(own, _)| *own == name) {
                unsorted.swap(0, at);
                unsorted.split_off_first_mut();
            }
        });
    }
    let index = Index::of_names(found.iter().map(|(name, _)| *name));
    let room = Vec::with_capacity(found.len());
    let mut unsorted = core::mem::replace(found, room);
    view.each(&mut |part| {
        let name = name_of(part);
        if let Some(at) = index.with_name(name).find(|at| unsorted[*at].0 == name) {
            found.push(core::mem::replace(&mut unsorted[at], ("", Value::Null)));
        }
    });
}

fn members<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    frame: &mut D::Frame,
    view: &TableView<'s>,
    outer: Option<&Value<'s>>,
    found: &mut Vec<Component<'s>>,
) -> Step {
    for position in 0.. {
        let index = if D::ANY_ORDER {
            let Some(index) = d.next_member(frame, view)? else { break };
            index
        } else if position < view.parts.len() {
            view.step(position, D::DECLARATION_ORDER)
        } else {
            break;
        };
        let part = &view.parts[index];
        if part.member.role == Role::UnknownAdditions {
            let keep = |found: RawContents<'de, '_>, additions| Ok((additions, stored(found)?));
            // They have no name, but are a step of the path all the same.
            let kept = d.unknown_additions(frame, view, index, keep);
            if let kept @ Some(_) = kept.map_err(|_| d.context().add_to_error_path("", 0))? {
                push_value(d, found, REST, Value::UnknownAdditions(UnknownAdditions { kept }))?;
            }
        } else if member(d, frame, view, outer, index, part, found).is_err() {
            return Err(d.context().add_to_error_path(view.tables.name(part.name), 0));
        }
    }
    Ok(())
}

#[inline(always)]
fn member<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    frame: &mut D::Frame,
    view: &TableView<'s>,
    outer: Option<&Value<'s>>,
    index: usize,
    part: &Part,
    found: &mut Vec<Component<'s>>,
) -> Step {
    let t = view.tables;
    if D::ANY_ORDER
        && !part.key.is_empty()
        && d.postpone_member(frame, view.has_key(part, |name| component(found, name).is_some()))?
    {
        return Ok(());
    }
    let Some(level) = d.begin_member(frame, view, index)? else {
        return if part.default.is_empty() { Ok(()) } else { fill_in(d, view, outer, part, found) };
    };
    if let Some(group) = view.group(part) {
        if let Some(mut inner) = d.begin_group(frame, part.member, &group)? {
            let key = view.key(part, |name| component(found, name), outer).map(Cow::into_owned);
            members(d, &mut inner, &group, key.as_ref(), found)?;
            d.end_group(frame, inner);
        }
    } else {
        let at = d.position();
        push(d, found, t.name(part.name))?;
        let ((_, value), earlier) = found.split_last_mut().ok_or(Fail)?;
        let key = view.key(part, |name| component(earlier, name), outer);
        let key = key.as_deref();
        read(d, t, &part.place, Around { key, bare: false }, value)?;
        default::refuse_default(d, at, || t.is_default(part, value, key))?;
        if part.member.untagged == Untagged::Remainder
            && matches!(value, Value::Rest(rest) if rest.is_empty())
        {
            found.pop();
        }
    }
    d.end_member(part.member, level)
}

#[inline(never)]
fn fill_in<'s, 'de, D: Decoder<'de>>(
    d: &D,
    view: &TableView<'s>,
    outer: Option<&Value<'s>>,
    part: &Part,
    found: &mut Vec<Component<'s>>,
) -> Step {
    let (t, key) = (view.tables, view.key(part, |name| component(found, name), outer));
    let Some(value) = t.default_of(part, key.as_deref()) else { return Ok(()) };
    default::refuse_absent_default(d, part.member)?;
    let is_nested = matches!(value, Value::Sequence(_) | Value::List(_) | Value::Choice(..));
    let per_octet = if is_nested { size_of::<Value<'_>>() } else { 1 };
    d.context().charge(part.default.range().len().saturating_mul(per_octet), d.position())?;
    push_value(d, found, t.name(part.name), value)
}

#[inline(never)]
fn alternative<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    view: &TableView<'s>,
    outer: Option<&Value<'s>>,
    out: &mut Value<'s>,
) -> Step {
    descend(d)?;
    let Some(part) = view.parts.get(d.choice(view)?) else {
        *d.depth() += 1;
        return d.unknown_alternative(view, |found: RawContents<'de, '_>, kept| {
            let bytes = stored(found)?;
            set(out, Value::UnknownAlternative(UnknownAlternative { kept, bytes }));
            Ok(())
        });
    };
    let (name, mut value) = (view.tables.name(part.name), boxed(d)?);
    if let Ok(level) = d.begin_alternative(part.member)
        && read(d, view.tables, &part.place, Around::inside(part, outer), &mut value).is_ok()
        && d.end_alternative(part.member, level).is_ok()
    {
        *d.depth() += 1;
        set(out, Value::Choice(name, value));
        return Ok(());
    }
    Err(d.context().add_to_error_path(name, 0))
}

#[inline(never)]
fn elements<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    t: &'s Tables,
    node: &LoadedNode,
    tag: Tag,
    element: &Use,
    around: Around<'_, 's>,
    out: &mut Value<'s>,
) -> Step {
    let (mut room, mut found) = (None, Vec::new());
    let around = Around { bare: false, ..around };
    let u = Usage::<Inlined>::new(tag, t.constraints(node, &mut room));
    let reader = &mut list::begin(d, u, list::cost_of::<Value<'_>>(), false);
    while list::next(d, reader) {
        if found.len() == found.capacity() {
            found.reserve_exact(reader.growth(d.context()));
        }
        found.push(Value::Null);
        reader.failed = Typed::inner(element, node.item)
            .read(d, t, around, found.last_mut().ok_or(Fail)?)
            .is_err();
    }
    list::end(d, reader)?;
    vec::trim(&mut found, reader.len, d.context());
    set(out, Value::List(found));
    Ok(())
}

#[inline(never)]
fn contained<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    t: &'s Tables,
    node: &LoadedNode,
    tag: Tag,
    inner: &Use,
    around: Around<'_, 's>,
    out: &mut Value<'s>,
) -> Step {
    descend(d)?;
    let mut room = None;
    let mut value = boxed(d)?;
    crate::codec::contained::read(d, tag, t.constraints(node, &mut room), |d| {
        Typed::inner(inner, node.item).read(d, t, Around { bare: true, ..around }, &mut value)
    })?;
    *d.depth() += 1;
    set(out, Value::Containing(value));
    Ok(())
}

impl Typed<'_> {
    #[inline(always)]
    pub fn read<'s, 'de, D: Decoder<'de>>(
        self,
        d: &mut D,
        t: &'s Tables,
        around: Around<'_, 's>,
        out: &mut Value<'s>,
    ) -> Step {
        #[cfg(feature = "xer")]
        if const { D::RULES.is_xml() } {
            let contents = |d: &mut D| read(d, t, self.place, around, out);
            return crate::walk::typed::reading(d, self.xml_type(t), self.is_message, contents);
        }
        read(d, t, self.place, around, out)
    }
}
