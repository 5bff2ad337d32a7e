//! Value notation, on the types of `tests/cases`.
//!
//! An input is two bytes that pick the type, and a text.

use std::sync::LazyLock;

use asn1_core::dynamic::Type;
use asn1_core::{Der, Options, Uper};
use asn1_core_suite::{Rule, cases};
use asn1_schema::Import;
use asn1_schema::notation::Notation;

use crate::interpreter::CASES;

static NAMES: LazyLock<Notation> =
    LazyLock::new(|| Import::new().text("cases.asn", CASES).notation().unwrap());
static TYPES: LazyLock<Vec<Type<'static>>> = LazyLock::new(|| NAMES.schema.types().collect());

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
        let name = row.type_name.rsplit('.').next()?;
        let index = TYPES.iter().position(|ty| ty.name() == name)?;
        let rule = Rule::named(row.rule).filter(|rule| rule.is("der uper"))?;
        let value = rule.decode_value(TYPES[index], &row.bytes).ok()?;
        let text = if rule.is("der") {
            format!("{value}")
        } else {
            format!("v {name} ::= {value:#} -- it\nv")
        };
        Some([&(index as u16).to_be_bytes(), text.as_bytes()].concat())
    };
    cases::rows().into_iter().filter_map(seed).collect()
}
