//! Tags and constraints in the derive's words.

use super::Memory;
use super::storage::{Holder, holder};
use crate::model::{Constraint, Kind, Ranges, StringKind, Tag, TagClass, Type};

pub(super) fn tag(tag: Tag) -> String {
    let (mode, number) = (if tag.explicit { "explicit" } else { "implicit" }, tag.number);
    match tag.class {
        TagClass::Context => format!("{mode} = {number}"),
        TagClass::Application => format!("{mode} = application({number})"),
        TagClass::Private => format!("{mode} = private({number})"),
        TagClass::Universal => format!("{mode} = universal({number})"),
    }
}

fn constraint(name: &str, constraint: &Constraint, spell: fn(i128) -> String) -> String {
    let interval = |&(low, high): &(i128, i128)| match (low, high) {
        (i128::MIN, i128::MAX) => "..".to_owned(),
        (i128::MIN, _) => format!("..={}", spell(high)),
        (_, i128::MAX) => format!("{}..", spell(low)),
        _ if low == high => spell(low),
        _ => format!("{}..={}", spell(low), spell(high)),
    };
    let set = match constraint.root.intervals() {
        [only] if name != "alphabet" => interval(only),
        all => format!("[{}]", all.iter().map(interval).collect::<Vec<_>>().join(", ")),
    };
    if constraint.extensible {
        format!("{name}({set}, extensible)")
    } else {
        format!("{name} = {set}")
    }
}

fn number(number: i128) -> String {
    number.to_string()
}

fn character(code: i128) -> String {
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
        Kind::String(string) => said.push(format!("string = {string:?}").to_lowercase()),
        Kind::BitString(names) if !names.is_empty() => said.push("named_bits".to_owned()),
        Kind::BitString(_) if matches!(holder, Holder::Word(_)) => said.push("bits".to_owned()),
        Kind::Containing { bits: true, .. } => said.push("bits".to_owned()),
        Kind::List { set: true, .. } => said.push("set_of".to_owned()),
        _ => {}
    }
    let is_wide = matches!(ty.kind, Kind::String(StringKind::Bmp | StringKind::Universal));
    if is_wide && memory == Memory::Arena {
        said.push("in_arena".to_owned());
    }
    let held = &ty.constraints;
    match (&held.value, holder) {
        (Some(range), Holder::Integer(primitive))
            if !range.extensible && primitive.bits < 128 && range.root == primitive.range() => {}
        (Some(range), _) => said.push(constraint("range", range, number)),
        (None, Holder::Integer(_)) => said.push("range = ..".to_owned()),
        (None, _) => {}
    }
    said.extend(
        held.size
            .iter()
            .filter(|_| !matches!(holder, Holder::Array(_)))
            .map(|size| constraint("size", size, number)),
    );
    said.extend(held.alphabet.iter().map(|alphabet| constraint("alphabet", alphabet, character)));
    if let Holder::List(element) | Holder::Containing(element) = holder {
        let mut each = of(element, memory);
        // A bare list of `u8` would be an OCTET STRING.
        let is_octet = matches!(self::holder(element), Holder::Integer(primitive) if primitive.range() == Ranges::new([(0, 255)]));
        if each.is_empty() && is_octet && matches!(holder, Holder::List(_)) {
            each.push("range = 0..=255".to_owned());
        }
        if !each.is_empty() {
            said.push(format!("each({})", each.join(", ")));
        }
    }
    said
}
