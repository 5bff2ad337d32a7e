//! `Asn1Schema` on what the conformance cases lack. `tests/conformance/export.rs` has those.

mod types;

use std::net::Ipv4Addr;

use asn1_core::dynamic::{Export, Schema};
use asn1_core::{Any, Asn1Encode, Asn1Schema, Containing, ErrorKind, Oid};
use asn1_core_suite::peers::{Batch, Peer, Sent};
use asn1_core_suite::{Rule, hex, with_rule};
use asn1_schema::Import;
use types::*;

fn export<T: Asn1Schema>() -> Schema {
    Export::new("Shop").with::<T>().to_schema().unwrap()
}

fn oid(text: &str) -> Oid {
    text.parse().unwrap()
}

/// With `usual`, every DEFAULT has its value.
fn order(usual: bool) -> Order<'static> {
    let name = |text: &str| Name(text.into());
    let rights = || Rights { read: usual, write_back: true };
    let goods = Line::Goods { count: 10, codes: [7.try_into().unwrap()].into() };
    Order {
        version: if usual { Version::V2 } else { Version::V1 },
        site: "roof-top".into(),
        buyer: Buyer(name("Shop 4")),
        initials: name("S4"),
        rights: rights(),
        lines: Page {
            items: vec![
                Line::Gift,
                Line::Nested(goods.into()),
                Line::Sealed(Containing(name("abc"))),
            ],
        },
        notes: Page { items: vec![true] },
        limits: Limits {
            window: Window { size: 8, open: usual },
            mask: if usual { 5 } else { 40 },
            word: if usual { "ok" } else { "no" }.into(),
            ratio: 0.5,
            policy: oid(if usual { "1.2.3" } else { "1.2.4" }),
            host: if usual { Ipv4Addr::LOCALHOST } else { Ipv4Addr::BROADCAST },
            total: 70_000,
        },
        tree: Tree(vec![Tree(vec![Tree(vec![])])]),
        request: match usual {
            true => Request { verb: Verb::Quit, argument: Argument::Quit },
            false => Request {
                verb: Verb::Post,
                argument: Argument::Store { name: name("abc"), value: 3 },
            },
        },
        extension: Extension {
            id: oid("2.5.29.15"),
            values: vec![Containing(ExtensionValue::Rights(rights()))],
        },
        _cache: 0,
        marker: Default::default(),
        delivery: usual.then_some(Delivery { days: 2, express: Some(true) }),
        unknown: Default::default(),
    }
}

fn stock(rule: Rule) -> Stock {
    Stock {
        counts: [(1, true), (2, false)].into(),
        pairs: vec![(true, Window { size: 1, open: false })],
        rest: with_rule!(rule, R => Any::from_value::<R>(&7u8)).unwrap(),
        options: Options { reserved: false, forwardable: true },
    }
}

/// Checks that the schema of `T`, and its module imported again, give `bytes` back.
#[track_caller]
fn gives_back<T: Asn1Schema>(name: &str, rule: Rule, bytes: &[u8]) {
    let exported = Schema::from_bytes(&export::<T>().to_bytes()).unwrap();
    let imported = Import::new().text("Shop.asn", exported.to_asn1()).load().unwrap();
    for schema in [exported, imported] {
        let ty = schema.get(name).unwrap();
        let again = rule.encode_value(ty, &rule.decode_value(ty, bytes).unwrap()).unwrap();
        assert_eq!(hex(&again), hex(bytes), "{name} in {rule:?}");
    }
}

#[test]
fn a_module_reads_as_a_person_would_write_it() {
    assert_eq!(export::<Order<'_>>().to_asn1(), include_str!("order.asn"));
    assert_eq!(export::<Stock>().to_asn1(), include_str!("stock.asn"));
}

#[test]
fn the_schema_and_its_module_have_the_bytes_of_the_derived_types() {
    for &rule in Rule::ALL {
        gives_back::<Order<'_>>("Order", rule, &rule.encode(&order(true)).unwrap());
        gives_back::<Order<'_>>("Order", rule, &rule.encode(&order(false)).unwrap());
        gives_back::<Stock>("Stock", rule, &rule.encode(&stock(rule)).unwrap());
        let greeting = "say \"hi\" -- \n".into();
        let escapes = Escapes { word: "a\"\t".into(), greek: "λ".into(), greeting };
        gives_back::<Escapes>("Escapes", rule, &rule.encode(&escapes).unwrap());
    }
}

#[test]
fn the_widest_integers_keep_their_bytes_when_imported_again() {
    #[derive(Asn1Encode, Asn1Schema)]
    struct Signed(i128);
    #[derive(Asn1Encode, Asn1Schema)]
    struct Unsigned(u128);

    let bytes = [Rule::Uper.encode(&Signed(-1)).unwrap(), Rule::Uper.encode(&Unsigned(1)).unwrap()];
    let schemas = [(export::<Signed>(), "Signed"), (export::<Unsigned>(), "Unsigned")];
    for (((schema, name), bytes), value) in schemas.iter().zip(bytes).zip(["-1", "1"]) {
        let imported = Import::new().text("Shop.asn", schema.to_asn1()).load().unwrap();
        for schema in [schema, &imported] {
            let decoded = Rule::Uper.decode_value(schema.get(name).unwrap(), &bytes);
            assert_eq!(decoded.unwrap().to_string(), value);
        }
    }
}

#[test]
fn a_type_whose_name_is_taken_or_not_allowed_gets_the_nearest_that_is() {
    #[derive(Asn1Encode, Asn1Schema)]
    struct Name(bool);
    #[derive(Asn1Encode, Asn1Schema)]
    struct GeneralString(u8);
    #[derive(Asn1Encode, Asn1Schema)]
    #[allow(non_camel_case_types)]
    struct raw_size(u8);

    let schema = export::<(types::Name, Name, GeneralString, raw_size, Page<Page<&str>>)>();
    let names: Vec<_> = schema.types().map(|ty| ty.name()).collect();
    assert_eq!(names, ["Name", "Name-2", "GeneralStringType", "RawSize", "PagePageStr", "PageStr"]);
    Import::new().text("Shop.asn", schema.to_asn1()).load().unwrap();
}

#[test]
fn what_asn1_cannot_say_is_an_error_that_names_the_member() {
    #[derive(Asn1Encode, Asn1Schema)]
    struct Foreign {
        größe: u8,
    }
    #[derive(Asn1Encode, Asn1Schema)]
    #[asn1(automatic_tags, extensible)]
    struct Twice {
        days: u8,
        #[asn1(extension_group)]
        delivery: Option<Delivery>,
    }
    #[derive(Asn1Encode, Asn1Schema)]
    struct Broken {
        #[asn1(range = 0..=7, default = u8::MAX)]
        level: u8,
    }
    #[derive(Asn1Encode, Asn1Schema)]
    struct Sealed {
        #[asn1(default = Containing(true))]
        flag: Containing<bool>,
    }

    fn refusal<T: Asn1Schema>(module: &str) -> (ErrorKind, String) {
        let error = Export::new(module).with::<T>().to_schema().unwrap_err();
        (error.kind(), error.path().into())
    }
    assert_eq!(refusal::<Foreign>("M"), (ErrorKind::Malformed, "Foreign.größe".into()));
    assert_eq!(refusal::<Twice>("M"), (ErrorKind::Duplicate, "Twice.days".into()));
    assert_eq!(refusal::<Broken>("M"), (ErrorKind::Constraint, "Broken.level".into()));
    // X.690 11.5: the default is left out.
    let schema = Export::new("M").with::<Sealed>().to_schema().unwrap();
    let sealed = schema.get("Sealed").unwrap();
    let spelt_out = sealed.decode::<asn1_core::Ber>(&[0x30, 5, 4, 3, 1, 1, 0xff]).unwrap();
    assert_eq!(sealed.encode::<asn1_core::Der>(&spelt_out).unwrap(), [0x30, 0]);
    assert_eq!(refusal::<Tree>("M ::= BEGIN"), (ErrorKind::Malformed, String::new()));
}

#[test]
#[ignore = "needs erlang-asn1 and pycrate"]
fn erlang_or_pycrate_compiles_the_module_and_gives_our_bytes_back() {
    let folder = tempfile::tempdir().unwrap();
    let schema = Export::new("Shop").with::<Order<'_>>().with::<Stock>().to_schema().unwrap();
    std::fs::write(folder.path().join("Shop.asn"), schema.to_asn1()).unwrap();
    for rule in [Rule::Der, Rule::Aper, Rule::Uper] {
        let messages = vec![
            Sent::new("Shop", "Order", rule.encode(&order(true)).unwrap()),
            Sent::new("Shop", "Order", rule.encode(&order(false)).unwrap()),
            Sent::new("Shop", "Stock", rule.encode(&stock(rule)).unwrap()),
        ];
        let batch = Batch { folder: folder.path().into(), rule, messages };
        let echoes = [Peer::Erlang, Peer::Pycrate].map(|peer| peer.echo(&[&batch]).remove(0));
        for (index, sent) in batch.messages.iter().enumerate() {
            let theirs = echoes.each_ref().map(|echoes| echoes[index].as_deref().map(hex));
            assert!(
                theirs.contains(&Ok(hex(&sent.bytes))),
                "{rule:?} {}: {theirs:#?}",
                hex(&sent.bytes)
            );
        }
    }
}
