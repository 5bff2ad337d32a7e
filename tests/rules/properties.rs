//! Random values of every type of the conformance cases, and damage to their encodings.

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Any, Aper, Caper, Cuper, Cxer, Der, Options, Rules, Uper, Xer};
use asn1_schema::Import;
use asn1_schema::model::{Kind, Model, Origin};
use asn1_schema::notation::Notation;
use fastrand::Rng;

use crate::module;
use crate::random::{Random, Receiver};

/// What canonical PER moves about.
const SETS: &str = "
    Mixed ::= SET OF CHOICE { a BOOLEAN, b INTEGER (0..255), c IA5String (SIZE (0..3)), d INTEGER, ..., e NULL }
    Nested ::= SEQUENCE { a BOOLEAN, b SET (SIZE (0..3)) OF SEQUENCE { c BOOLEAN, d SET (SIZE (0..3)) OF CHOICE { e BOOLEAN, f INTEGER (0..65535) } } }
    Inside ::= SET OF SEQUENCE { a BOOLEAN OPTIONAL, b OCTET STRING (CONTAINING Nested), c BIT STRING (CONTAINING Mixed) }
    Added ::= SEQUENCE { a BOOLEAN, ..., b Nested OPTIONAL, [[ c Mixed OPTIONAL ]] }
";

struct Anyone;

impl Receiver for Anyone {
    const RICH_VALUES: usize = 60;
    const RICH_DEPTH: usize = 6;

    fn any(&self, _: u16) -> Any {
        Any::from_encoded::<Der>(vec![5, 0]).unwrap()
    }
}

/// Calls `check` with some values of each type that `Basic` can encode, as that reads them back.
fn with_values<Basic: Rules>(
    mut check: impl for<'s> FnMut(&'s Notation, Type<'s>, &Value<'s>, &mut Rng),
) {
    let (mut count, mut rng) = (0, Rng::with_seed(19));
    for (text, rounds) in [(include_str!("../cases/cases.asn").to_owned(), 4), (module(SETS), 150)]
    {
        let names = Import::new().text("m.asn", &text).notation().unwrap();
        let (model, mut random) = (&names.model, Random::new(&names.model, Anyone, 19));
        for definition in model.definitions.iter().filter(|it| it.origin == Origin::Assigned) {
            let name = format!("{}.{}", model.modules[definition.module].name, definition.name);
            let ty = names.schema.get(&name).unwrap();
            for value in (0..rounds).filter_map(|_| random.message(&definition.ty)) {
                if let Some(bytes) = ty.encode::<Basic>(&value).ok().filter(|it| it.len() < 2000) {
                    check(&names, ty, &ty.decode::<Basic>(&bytes).unwrap(), &mut rng);
                    count += 1;
                }
            }
        }
    }
    assert!(count > 1000, "{count}");
}

fn damaged(bytes: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (mut bytes, at) = (bytes.to_vec(), rng.usize(..bytes.len()));
    match rng.u8(..6) {
        0 => _ = bytes.remove(at),
        1 => bytes.insert(at, rng.choice(*b"\0\x80 0").unwrap()),
        2 => bytes[at] = rng.u8(..),
        _ => bytes[at] ^= 1 << rng.u8(..8),
    }
    bytes
}

fn keeps_bytes(value: &Value<'_>) -> bool {
    value.to_string().contains("_encoded")
}

/// Whether a sender with another version of the type may count other additions in PER.
fn may_have_bitmap(model: &Model, ty: Type<'_>) -> bool {
    let (mut reached, mut done) = (vec![model.find(&format!("{ty:?}")).unwrap()], 0);
    while let Some(&id) = reached.get(done) {
        if matches!(&model[id].ty.kind, Kind::Sequence(all) | Kind::Set(all) if all.insertion_point.is_some())
        {
            return true;
        }
        reached.extend(Vec::from_iter(
            model[id].ty.references().into_iter().filter(|id| !reached.contains(id)),
        ));
        done += 1;
    }
    false
}

fn accepts_only_what_it_writes<Basic: Rules, Canonical: Rules>() {
    let mut accepted = 0;
    with_values::<Basic>(|names, ty, value, rng| {
        let Ok(bytes) = ty.encode::<Canonical>(value) else {
            // Only bytes that were kept from basic rules are refused, and in XML a carriage return.
            let has_return = ty.encode::<Basic>(value).unwrap().windows(5).any(|it| it == b"&#13;");
            return assert!(keeps_bytes(value) || has_return, "{ty:?} {value}");
        };
        let sorted =
            ty.decode::<Canonical>(&bytes).unwrap_or_else(|error| panic!("{value}: {error}"));
        assert_eq!(ty.encode::<Canonical>(&sorted).as_ref(), Ok(&bytes), "{ty:?} {value}");
        let basic = ty.decode::<Basic>(&bytes).unwrap();
        assert_eq!(ty.encode::<Canonical>(&basic).as_ref(), Ok(&bytes), "{ty:?} {value}");
        for _ in 0..12 {
            let other = damaged(&bytes, rng);
            let Ok(value) = ty.decode::<Canonical>(&other) else { continue };
            let again = ty.encode::<Canonical>(&value);
            assert!(
                again.as_ref() == Ok(&other)
                    || keeps_bytes(&value)
                    || Canonical::NAME != "CXER" && may_have_bitmap(&names.model, ty),
                "{ty:?} {value} {other:02x?} {again:02x?}"
            );
            accepted += 1;
        }
    });
    assert!(accepted > 300, "{accepted}");
}

#[test]
fn canonical_aligned_per_accepts_only_what_it_writes() {
    accepts_only_what_it_writes::<Aper, Caper>();
}

#[test]
fn canonical_unaligned_per_accepts_only_what_it_writes() {
    accepts_only_what_it_writes::<Uper, Cuper>();
}

#[test]
fn canonical_xer_accepts_only_what_it_writes() {
    accepts_only_what_it_writes::<Xer, Cxer>();
}

#[test]
fn canonical_per_is_the_basic_per_of_the_sorted_value_in_whatever_order_it_is_given() {
    fn shuffle(value: &mut Value<'_>, rng: &mut Rng) {
        match value {
            Value::List(all) => {
                rng.shuffle(all);
                all.iter_mut().for_each(|it| shuffle(it, rng));
            }
            Value::Sequence(all) => all.iter_mut().for_each(|(_, it)| shuffle(it, rng)),
            Value::Choice(_, it) | Value::Containing(it) => shuffle(it, rng),
            _ => {}
        }
    }
    with_values::<Uper>(|_, ty, value, rng| {
        let (Ok(aligned), Ok(unaligned)) = (ty.encode::<Caper>(value), ty.encode::<Cuper>(value))
        else {
            return;
        };
        assert_eq!(ty.encode::<Aper>(&ty.decode::<Aper>(&aligned).unwrap()).as_ref(), Ok(&aligned));
        assert_eq!(
            ty.encode::<Uper>(&ty.decode::<Uper>(&unaligned).unwrap()).as_ref(),
            Ok(&unaligned)
        );
        if SETS.contains(&format!(" {} ::=", ty.name())) && ty.module() == "M" {
            let mut other = value.clone();
            shuffle(&mut other, rng);
            assert_eq!(
                (ty.encode::<Caper>(&other), ty.encode::<Cuper>(&other)),
                (Ok(aligned), Ok(unaligned))
            );
        }
    });
}

#[test]
fn a_value_comes_back_from_xer_and_what_damage_leaves_is_a_value() {
    with_values::<Der>(|_, ty, value, rng| {
        let xml = match ty.encode::<Xer>(value) {
            Err(refusal) => return assert!(refusal.to_string().contains("U+FFFF"), "{refusal}"),
            Ok(xml) => xml,
        };
        assert_eq!(ty.encode::<Der>(&ty.decode::<Xer>(&xml).unwrap()), ty.encode::<Der>(value));
        for other in (0..8).filter_map(|_| ty.decode::<Xer>(&damaged(&xml, rng)).ok()) {
            let xml = ty.encode::<Xer>(&other).unwrap();
            assert_eq!(ty.encode::<Xer>(&ty.decode::<Xer>(&xml).unwrap()), Ok(xml));
        }
    });
}

#[test]
fn a_value_comes_back_from_its_notation_and_damage_gives_a_value_or_a_place() {
    with_values::<Der>(|names, ty, value, rng| {
        let read =
            |text: &str| names.reader(&format!("{ty:?}"), Options::new()).unwrap().read(text);
        let text = if rng.bool() { format!("{value}") } else { format!("{value:#}") };
        let (again, _) = read(&text).remove(0).unwrap_or_else(|it| panic!("{text}: {it}"));
        assert_eq!(ty.encode::<Der>(&again), ty.encode::<Der>(value), "{text}");
        for _ in 0..4 {
            let other = String::from_utf8_lossy(&damaged(text.as_bytes(), rng)).into_owned();
            for message in read(&other) {
                match message {
                    Ok((value, _)) => assert!(read(&value.to_string())[0].is_ok(), "{other}"),
                    Err(mistake) => assert!(other.is_char_boundary(mistake.offset), "{other}"),
                }
            }
        }
    });
}
