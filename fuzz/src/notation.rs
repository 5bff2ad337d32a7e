//! Value notation, on the types of the target `interpreter`.
//!
//! An input is two bytes that pick the type, and a text.

use asn1_core::{Der, Options, Uper};
use asn1_core_suite::{Rule, cases};

use crate::interpreter::{MORE_VALUES, NAMES, TYPES, picking};

pub fn check(data: &[u8]) {
    let [high, low, bytes @ ..] = data else { return };
    let index = usize::from(u16::from_be_bytes([*high, *low]));
    let (Some(ty), Ok(text)) = (TYPES.get(index), str::from_utf8(bytes)) else { return };
    let read = |options, text: &str| NAMES.reader(&format!("{ty:?}"), options).unwrap().read(text);
    for message in read(Options::new().max_depth(24).max_memory(1 << 20), text) {
        let value = match message {
            Ok((value, _)) => value,
            Err(mistake) => return assert!(text.is_char_boundary(mistake.offset), "{mistake}"),
        };
        // A name may stand for a value of another type, which the encoder refuses.
        let Ok(der) = ty.encode::<Der>(&value) else { continue };
        let (again, _) =
            read(Options::new(), &value.to_string()).remove(0).expect("what is written is read");
        assert_eq!(ty.encode::<Der>(&again), Ok(der), "{value}");
        assert_eq!(ty.encode::<Uper>(&again), ty.encode::<Uper>(&value), "{value}");
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |row: cases::Row| {
        let (index, ty) = picking(row.type_name)?;
        let rule = Rule::named(row.rule).filter(|rule| rule.is("der uper"))?;
        let value = rule.decode_value(ty, &row.bytes).ok()?;
        let text = if rule.is("der") {
            format!("{value}")
        } else {
            format!("v {} ::= {value:#} -- it\nv", ty.name())
        };
        Some([&index, text.as_bytes()].concat())
    };
    let more =
        MORE_VALUES.map(|(name, text)| [&picking(name).unwrap().0, text.as_bytes()].concat());
    cases::rows().into_iter().filter_map(seed).chain(more).collect()
}
