//! The interpreter, on the types of `tests/cases`.
//!
//! An input is a byte that picks the rules, two that pick the type, and a message.

use std::sync::LazyLock;

use asn1_core::dynamic::{Schema, Type};
use asn1_core::{Allow, Compact, Jer, Options};
use asn1_core_suite::{Rule, cases, with_rule};
use asn1_schema::Import;

pub(crate) const CASES: &str = include_str!("../../tests/cases/cases.asn");

static SCHEMA: LazyLock<Schema> =
    LazyLock::new(|| Import::new().text("cases.asn", CASES).load().unwrap());
static TYPES: LazyLock<Vec<Type<'static>>> = LazyLock::new(|| SCHEMA.types().collect());

pub fn check(data: &[u8]) {
    let [rule, high, low, bytes @ ..] = data else { return };
    let index = usize::from(u16::from_be_bytes([*high, *low]));
    let (Some(&rule), Some(&ty)) = (Rule::ALL.get(usize::from(*rule)), TYPES.get(index)) else {
        return;
    };
    let bounded = ty.options(Options::new().max_memory(1 << 16));
    let decoded = rule.decode_value(bounded, bytes);
    let compact = with_rule!(rule, R => bounded.decode::<Compact<R>>(bytes));
    assert_eq!(format!("{compact:?}"), format!("{decoded:?}"));
    let tolerant = ty.options(Options::new().max_memory(1 << 20).allow(Allow::ALL));
    let admitted = rule.decode_value(tolerant, bytes);
    assert!(decoded.is_err() || format!("{admitted:?}") == format!("{decoded:?}"), "{admitted:?}");
    if let Ok(value) = admitted {
        // It may be refused, but without a panic.
        let _ = (
            value.to_string(),
            tolerant.encode::<Jer>(&value),
            rule.encode_value(tolerant, &value),
        );
    }
    let Ok(value) = decoded else { return };
    assert!(!value.to_string().is_empty());

    // Whatever any rules write of it, they read, and write again alike.
    for &other in Rule::ALL {
        let Ok(written) = other.encode_value(ty, &value) else {
            assert!(other != rule || rule.is("aper uper"), "{rule:?} cannot write {value}");
            continue;
        };
        let is_exact = other == rule && rule.is("der cer");
        assert!(!is_exact || written == bytes, "{value} became {written:02x?}");
        let again = other.decode_value(ty, &written).and_then(|back| other.encode_value(ty, &back));
        assert_eq!(again, Ok(written), "{} {value} from {rule:?} in {other:?}", ty.name());
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let seed = |row: cases::Row| {
        let rule = Rule::ALL.iter().position(|rule| rule.is(row.rule))?;
        let name = row.type_name.rsplit('.').next()?;
        let index = TYPES.iter().position(|ty| ty.name() == name)? as u16;
        Some([&[rule as u8], &index.to_be_bytes()[..], &row.bytes].concat())
    };
    cases::rows().into_iter().filter_map(seed).collect()
}
