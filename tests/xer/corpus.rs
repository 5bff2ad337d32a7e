//! The messages of the corpus in XER, through the interpreter.

use std::fs;
use std::path::PathBuf;

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Cxer, Xer};
use asn1_core_suite::{Rule, unhex};
use asn1_schema::Import;

fn corpus() -> PathBuf {
    std::env::var_os("ASN1_CORPUS").expect("ASN1_CORPUS names the corpus").into()
}

struct Message<'s> {
    name: &'s str,
    ty: Type<'s>,
    rule: Rule,
    value: Value<'s>,
}

fn with_messages(set: &str, check: impl FnOnce(Vec<Message<'_>>)) {
    let import = Import::new().schema(corpus().join("schemas").join(set));
    let (schema, _) = import.load_with_warnings().unwrap();
    let table = fs::read_to_string(corpus().join(format!("messages/{set}.tsv"))).unwrap();
    let messages = table.lines().skip(1).map(|row| {
        let [name, ty, rule, bytes, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {row}");
        };
        // H.245 has some of the same names as H.225.
        let ty = schema.get(ty).or_else(|| schema.get(&format!("H323-MESSAGES.{ty}"))).expect(name);
        let rule = Rule::named(rule).expect(name);
        Message { name, ty, rule, value: rule.decode_value(ty, &unhex(bytes)).expect(name) }
    });
    check(messages.collect());
}

#[test]
#[ignore = "needs the corpus"]
fn each_message_comes_back_from_xer_as_its_bytes() {
    let mut carried = 0;
    for entry in fs::read_dir(corpus().join("messages")).unwrap() {
        with_messages(entry.unwrap().path().file_stem().unwrap().to_str().unwrap(), |messages| {
            for Message { name, ty, rule, value } in messages {
                let again = ty.decode::<Xer>(&ty.encode::<Xer>(&value).expect(name)).expect(name);
                assert_eq!(rule.encode_value(ty, &again), rule.encode_value(ty, &value), "{name}");
                let canonical = ty.encode::<Cxer>(&value).expect(name);
                let again = ty.decode::<Cxer>(&canonical).expect(name);
                assert_eq!(ty.encode::<Cxer>(&again), Ok(canonical), "{name}");
                carried += 1;
            }
        });
    }
    assert_eq!(carried, 340);
}
