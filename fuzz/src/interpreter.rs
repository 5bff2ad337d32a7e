//! The interpreter, on the types of `tests/cases` and of `more.asn`.
//!
//! An input is a byte that picks the rules, two that pick the type, and a message.

use std::sync::LazyLock;

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Allow, Compact, Error, Options, Rules};
use asn1_core::{Aper, Ber, Caper, Cer, Coer, Cuper, Cxer, Der, Jer, Oer, Uper, Xer};
use asn1_core_suite::cases;
use asn1_schema::Import;
use asn1_schema::notation::Notation;

pub(crate) const CASES: &str = include_str!("../../tests/cases/cases.asn");

/// Values of the types of `more.asn`.
pub(crate) const MORE_VALUES: [(&str, &str); 11] = [
    ("Calendar", r#"{ day "2024-02-29", clock "23:59:60", both "1582-10-15T24:00:00" }"#),
    ("AnyTime", r#""2020-W53-7T07:08.25-09:30""#),
    ("AnyTime", r#""R12/+12345-001/P1Y2DT0.5S""#),
    ("AnyTime", r#""19C/20C""#),
    ("AnyTime", r#""P2.50W""#),
    ("Month", r#""-0004-02""#),
    ("Instant", r#""01:02:03.004+01""#),
    ("Repeat", r#""R3/PT1H""#),
    ("Iris", r#"{ whole "/ISO/0", part "a-b/10" }"#),
    ("MixedSet", "{ b : 7, a : TRUE, c : { { b : 1 }, { d : NULL, a : FALSE } } }"),
    ("WrappedSets", "{ { a TRUE, b CONTAINING { a : TRUE } }, { a FALSE, b CONTAINING {} } }"),
];

pub(crate) static NAMES: LazyLock<Notation> = LazyLock::new(|| {
    let import = Import::new().text("cases.asn", CASES).text("more.asn", include_str!("more.asn"));
    import.notation().unwrap()
});
pub(crate) static TYPES: LazyLock<Vec<Type<'static>>> =
    LazyLock::new(|| NAMES.schema.types().collect());

type Decode = fn(&Type<'static>, &[u8]) -> Result<Value<'static>, Error>;

struct Rule {
    name: &'static str,
    decode: Decode,
    compact: Decode,
    encode: fn(&Type<'_>, &Value<'_>) -> Result<Vec<u8>, Error>,
}

const fn rule<R: Rules>() -> Rule {
    Rule {
        name: R::NAME,
        decode: |ty, bytes| ty.decode::<R>(bytes),
        compact: |ty, bytes| ty.decode::<Compact<R>>(bytes),
        encode: |ty, value| ty.encode::<R>(value),
    }
}

const RULES: [Rule; 12] = [
    rule::<Ber>(),
    rule::<Der>(),
    rule::<Cer>(),
    rule::<Aper>(),
    rule::<Uper>(),
    rule::<Oer>(),
    rule::<Coer>(),
    rule::<Caper>(),
    rule::<Cuper>(),
    rule::<Jer>(),
    rule::<Xer>(),
    rule::<Cxer>(),
];

pub fn check(data: &[u8]) {
    let [rule, high, low, bytes @ ..] = data else { return };
    let index = usize::from(u16::from_be_bytes([*high, *low]));
    let (Some(rule), Some(&ty)) = (RULES.get(usize::from(*rule)), TYPES.get(index)) else {
        return;
    };
    let bounded = ty.options(Options::new().max_memory(1 << 16));
    let decoded = (rule.decode)(&bounded, bytes);
    assert_eq!(format!("{:?}", (rule.compact)(&bounded, bytes)), format!("{decoded:?}"));
    let tolerant = ty.options(Options::new().max_memory(1 << 20).allow(Allow::ALL));
    let admitted = (rule.decode)(&tolerant, bytes);
    assert!(decoded.is_err() || format!("{admitted:?}") == format!("{decoded:?}"), "{admitted:?}");
    if let Ok(value) = admitted {
        // It may be refused, but without a panic.
        let _ =
            (value.to_string(), tolerant.encode::<Jer>(&value), (rule.encode)(&tolerant, &value));
    }
    let Ok(value) = decoded else { return };
    let shown = value.to_string();

    // Whatever any rules write of it, they read, and write again alike.
    for other in &RULES {
        let is_own = other.name == rule.name;
        let Ok(written) = (other.encode)(&ty, &value) else {
            // Basic PER reads a local time, which it cannot write.
            let may_fail = ["APER", "UPER"].contains(&rule.name);
            assert!(!is_own || may_fail, "{} cannot write {shown}", rule.name);
            continue;
        };
        let is_exact = is_own && ["DER", "CER"].contains(&rule.name);
        assert!(!is_exact || written == bytes, "{shown} became {written:02x?}");
        let again = (other.decode)(&ty, &written).and_then(|back| (other.encode)(&ty, &back));
        assert_eq!(
            again,
            Ok(written),
            "{} {shown} from {} in {}",
            ty.name(),
            rule.name,
            other.name
        );
    }
}

/// The two bytes that pick the type `name`, and that type.
pub(crate) fn picking(name: &str) -> Option<([u8; 2], Type<'static>)> {
    let index = TYPES.iter().position(|ty| Some(ty.name()) == name.rsplit('.').next())?;
    Some(((index as u16).to_be_bytes(), TYPES[index]))
}

pub fn seeds() -> Vec<Vec<u8>> {
    let of_case = |row: cases::Row| {
        let rule = RULES.iter().position(|rule| rule.name.eq_ignore_ascii_case(row.rule))?;
        Some([&[rule as u8], &picking(row.type_name)?.0[..], &row.bytes].concat())
    };
    let mut seeds = Vec::from_iter(cases::rows().into_iter().filter_map(of_case));
    for (name, text) in MORE_VALUES {
        let (index, ty) = picking(name).unwrap();
        let (value, _) = NAMES.reader(name, Options::new()).unwrap().read(text).remove(0).unwrap();
        for (rule, number) in RULES.iter().zip(0..) {
            // In BER and OER, the contents of `WrappedSets` are too long.
            let bytes = (rule.encode)(&ty, &value).ok();
            seeds.extend(bytes.map(|bytes| [&[number], &index[..], &bytes].concat()));
        }
    }
    seeds
}
