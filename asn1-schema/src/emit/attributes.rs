//! Tags and constraints in the derive's words.

use super::Memory;
use crate::derived::{RustType, holder};
use crate::model::{Constraint, Kind, Number, Ranges, StringKind, Tag, TagClass, Type};

pub(super) fn tag(tag: Tag) -> String {
    let (mode, number) = (if tag.explicit { "explicit" } else { "implicit" }, tag.number);
    match tag.class {
        TagClass::Context => format!("{mode} = {number}"),
        TagClass::Application => format!("{mode} = application({number})"),
        TagClass::Private => format!("{mode} = private({number})"),
        TagClass::Universal => format!("{mode} = universal({number})"),
    }
}

fn set(set: &Ranges, spell: fn(Number) -> String, is_list: bool) -> String {
    let interval = |&(low, high): &(Number, Number)| match (low, high) {
        (Number::Min, Number::Max) => "..".to_owned(),
        (Number::Min, _) => format!("..={}", spell(high)),
        (_, Number::Max) => format!("{}..", spell(low)),
        _ if low == high => spell(low),
        _ => format!("{}..={}", spell(low), spell(high)),
    };
    match set.intervals() {
        [only] if !is_list => interval(only),
        all => format!("[{}]", all.iter().map(interval).collect::<Vec<_>>().join(", ")),
    }
}

/// `name = root`, or if there is more to say `name(root, extensible, ..)`.
fn attribute(name: &str, root: &str, extensible: bool, sets: &[(&str, Option<String>)]) -> String {
    let sets = sets.iter().filter_map(|(name, set)| Some(format!(", {name} = {}", set.as_ref()?)));
    let more: String =
        extensible.then(|| ", extensible".to_owned()).into_iter().chain(sets).collect();
    if more.is_empty() { format!("{name} = {root}") } else { format!("{name}({root}{more})") }
}

/// `range` or `size`, which limit `all`.
fn bounds(name: &str, constraint: &Constraint, all: &Ranges) -> String {
    let (within, mut oer) = (constraint.within(all), constraint.oer(all));
    // Behind a marker, the derive takes the bounds of `within` for those of OER.
    if let Some(within) = within.filter(|_| constraint.extensible) {
        oer = Some(oer.unwrap_or_else(|| all.clone())).filter(|oer| *oer != within.hull());
    }
    let spelt = |numbers: &Ranges| set(numbers, number, false);
    let sets = [("within", within.map(spelt)), ("oer", oer.as_ref().map(spelt))];
    attribute(name, &spelt(&constraint.root), constraint.extensible, &sets)
}

fn alphabet(constraint: &Constraint) -> Option<String> {
    let ((seen, within), spelt) = (constraint.characters(), |it| set(it, character, true));
    let (root, extensible) =
        seen.map_or(("..".to_owned(), false), |(root, marked)| (spelt(root), marked));
    (seen.is_some() || within.is_some())
        .then(|| attribute("alphabet", &root, extensible, &[("within", within.map(spelt))]))
}

fn number(number: Number) -> String {
    number.to_string()
}

pub(super) fn character(code: Number) -> String {
    let code = code.unsigned().unwrap_or(0);
    // Only an end that is left out can be a surrogate, and then it is the first or last of them.
    let nearest = if code < 0xdc00 { '\u{e000}' } else { '\u{d7ff}' };
    format!("{:?}", u32::try_from(code).ok().and_then(char::from_u32).unwrap_or(nearest))
}

/// All that must be said of `ty` besides its Rust type.
pub(super) fn of(ty: &Type, memory: Memory) -> Vec<String> {
    ty.tags.iter().copied().map(tag).chain(untagged(ty, memory)).collect()
}

pub(super) fn untagged(ty: &Type, memory: Memory) -> Vec<String> {
    let holder = holder(ty);
    let mut said = Vec::new();
    match &ty.kind {
        Kind::String(StringKind::Utf8) => {}
        Kind::String(StringKind::OidIri) => said.push("string = oid_iri".to_owned()),
        Kind::String(StringKind::RelativeOidIri) => {
            said.push("string = relative_oid_iri".to_owned())
        }
        Kind::String(string) => said.push(format!("string = {string:?}").to_lowercase()),
        Kind::BitString(names) if !names.is_empty() => said.push("named_bits".to_owned()),
        Kind::BitString(_) if matches!(holder, RustType::Word(_)) => said.push("bits".to_owned()),
        Kind::Containing { bits: true, .. } => said.push("bits".to_owned()),
        Kind::List { set: true, .. } => said.push("set_of".to_owned()),
        _ => {}
    }
    let is_wide = matches!(ty.kind, Kind::String(StringKind::Bmp | StringKind::Universal));
    if is_wide && memory == Memory::Arena {
        said.push("in_arena".to_owned());
    }
    let held = &ty.constraints;
    let says_only = |held: &Constraint, root: Ranges| *held == Constraint::of(root);
    match (&held.value, holder) {
        (Some(range), RustType::Integer(primitive))
            if primitive.bits < 128 && says_only(range, primitive.range()) => {}
        (Some(range), _) => said.push(bounds("range", range, &Ranges::all())),
        (None, RustType::Integer(_)) => said.push("range = ..".to_owned()),
        (None, _) => {}
    }
    match (&held.size, holder) {
        (Some(size), RustType::Array(_)) if says_only(size, size.root.clone()) => {}
        (size, _) => said.extend(size.iter().map(|size| bounds("size", size, &Ranges::sizes()))),
    }
    said.extend(held.alphabet.as_ref().and_then(alphabet));
    said.extend(held.settings.map(|settings| format!("settings = \"{settings}\"")));
    said.extend(held.real_form().map(|form| format!("real = {form:?}").to_lowercase()));
    said.extend(held.predefined.iter().map(|arcs| {
        let dotted = Vec::from_iter(arcs.iter().map(u128::to_string)).join(".");
        format!("predefined = asn1_core::oid!({dotted:?})")
    }));
    if let RustType::List(element) | RustType::Containing(element) = holder {
        let mut each = of(element, memory);
        // A bare list of `u8` would be an OCTET STRING.
        let is_octet = matches!(self::holder(element), RustType::Integer(primitive) if primitive.range() == Ranges::new([(0, 255)]));
        if each.is_empty() && is_octet && matches!(holder, RustType::List(_)) {
            each.push("range = 0..=255".to_owned());
        }
        if !each.is_empty() {
            said.push(format!("each({})", each.join(", ")));
        }
        said.extend(element.xml_name.iter().map(|name| format!("xml_item = {name:?}")));
    }
    said
}
