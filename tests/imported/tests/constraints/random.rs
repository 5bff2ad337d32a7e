//! Random constraints, held to a plain evaluation of X.680 50.

use asn1_core::dynamic::{Schema, Type, Value};
use asn1_core::{Coer, Rules, Uper};
use asn1_schema::Import;
use fastrand::Rng;

/// A constraint on the numbers 0 to 7, with a bit for each number of its root and each valid one.
struct Set {
    text: String,
    root: u8,
    valid: u8,
}

/// One that may have a marker. `spell` writes a number.
fn marked(rng: &mut Rng, depth: u8, spell: Spell) -> Set {
    let set = element(rng, depth, spell);
    if rng.u8(..3) > 0 { set } else { Set { text: set.text + ", ...", valid: u8::MAX, ..set } }
}

type Spell = fn(u8) -> String;
type Make = fn(u8) -> Value<'static>;

fn element(rng: &mut Rng, depth: u8, spell: Spell) -> Set {
    if depth == 0 || rng.u8(..4) == 0 {
        let low = rng.u8(..5);
        let high = rng.u8(low..8);
        let root = (u8::MAX << low) & (u8::MAX >> (7 - high));
        return Set { text: format!("{}..{}", spell(low), spell(high)), root, valid: root };
    }
    let (a, b) = (marked(rng, depth - 1, spell), marked(rng, depth - 1, spell));
    let (word, root, valid) = match rng.u8(..4) {
        0 => ("|", a.root | b.root, a.valid | b.valid),
        1 => ("^", a.root & b.root, a.valid & b.valid),
        2 => ("EXCEPT", a.root & !b.root, a.valid & !b.root),
        _ => {
            let ty = if spell(0) == "0" { "INTEGER (" } else { "IA5String (FROM (" };
            let text = format!("INCLUDES {ty}{}{}", a.text, ")".repeat(ty.matches('(').count()));
            return Set { text, root: a.root, valid: a.root };
        }
    };
    Set { text: format!("({}) {word} ({})", a.text, b.text), root, valid }
}

fn load(module: &str) -> Result<Schema, String> {
    Import::new().text("m.asn", module).load().map_err(|error| error.to_string())
}

fn check<R: Rules>([ty, printed]: [Type<'_>; 2], value: &Value<'_>, is_valid: bool, place: &str) {
    let bytes = ty.encode::<R>(value).ok();
    assert_eq!(bytes.is_some(), is_valid, "{place}");
    assert_eq!(printed.encode::<R>(value).ok(), bytes, "{place}");
    if let Some(bytes) = bytes {
        assert_eq!(&ty.decode::<R>(&bytes).expect(place), value, "{place}");
    }
}

#[test]
fn every_rule_takes_just_the_valid_values_and_a_printed_schema_keeps_their_bytes() {
    let kinds: [(&str, &str, Spell, Make); 3] = [
        ("INTEGER", "", |n| n.to_string(), |n| Value::Integer(n.into())),
        ("OCTET STRING", "SIZE", |n| n.to_string(), |n| Value::OctetString(vec![1; n.into()])),
        ("IA5String", "FROM", |n| format!("\"{n}\""), |n| Value::Text(n.to_string())),
    ];
    let (mut rng, mut loaded) = (Rng::with_seed(1), 0);
    for (ty, word, spell, value) in kinds.into_iter().cycle().take(300) {
        let (parent, own) = (marked(&mut rng, 1, spell), marked(&mut rng, 2, spell));
        let written = format!("{ty} ({word} ({})) ({word} ({}))", parent.text, own.text);
        let schema = match load(&format!("M DEFINITIONS ::= BEGIN T ::= {written} END")) {
            Err(error) if error.contains("admits no value") => continue,
            schema => schema.expect(&written),
        };
        let printed = load(&schema.to_asn1()).expect(&written);
        let (ty, printed) = (schema.get("T").unwrap(), printed.get("T").unwrap());
        for n in 0..8 {
            let (is_valid, place) =
                ((parent.root & own.valid) >> n & 1 == 1, format!("{n} of {written}"));
            check::<Uper>([ty, printed], &value(n), is_valid, &place);
            check::<Coer>([ty, printed], &value(n), is_valid, &place);
        }
        loaded += 1;
    }
    assert!(loaded > 100, "{loaded}");
}
