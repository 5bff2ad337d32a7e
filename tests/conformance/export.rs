//! The derived types of the cases, each exported as a module of its own.

use std::collections::{BTreeMap, BTreeSet};

use asn1_core::dynamic::{Export, Schema};
use asn1_core::{Asn1Schema, ErrorKind};
use asn1_core_suite::cases::{Expect, Visitor, rows, type_name, visit};
use asn1_core_suite::peers::{Batch, Echo, Peer, Sent};
use asn1_core_suite::{Message, Rule, hex};
use asn1_schema::Import;

use crate::same;

const MODULE: &str = "Exported";

struct Exported {
    schema: Schema,
    /// The name of each case, and what the derived type writes for its value in each rule.
    encodings: Vec<(&'static str, Rule, Vec<u8>)>,
}

#[derive(Default)]
struct Types(BTreeMap<&'static str, Exported>);

impl Types {
    fn all() -> BTreeMap<&'static str, Exported> {
        let mut types = Self::default();
        visit(&mut types);
        assert!(rows().iter().all(|row| types.0.contains_key(row.type_name)));
        types.0
    }

    fn export<T: Asn1Schema>(&mut self) -> &mut Exported {
        self.0.entry(type_name::<T>()).or_insert_with(|| Exported {
            schema: Export::new(MODULE).with::<T>().to_schema().unwrap(),
            encodings: Vec::new(),
        })
    }
}

impl Visitor for Types {
    fn value<T: Message + Asn1Schema>(&mut self, name: &'static str, value: T) {
        // Not every value is one of every rule: DER has no local time.
        let encoded = |rule: &Rule| Some((name, *rule, rule.encode(&value).ok()?));
        self.export::<T>().encodings.extend(Rule::ALL.iter().filter_map(encoded));
    }

    fn unknown<T: Message + Asn1Schema>(&mut self, _: &'static str, _: fn(&T) -> bool) {
        self.export::<T>();
    }

    fn reject<T: Message + Asn1Schema>(&mut self, _: &'static str, _: ErrorKind) {
        self.export::<T>();
    }
}

#[test]
fn every_exported_module_imports_again_to_the_same_values_and_bytes_in_every_rule() {
    let written =
        Import::new().text("cases.asn", include_str!("../cases/cases.asn")).load().unwrap();
    let (rows, mut faults) = (rows(), Vec::new());
    for (name, Exported { schema, encodings }) in Types::all() {
        let text = schema.to_asn1();
        let imported = Import::new().text("exported.asn", &text).load();
        let imported = imported.unwrap_or_else(|error| panic!("{error}\n{text}"));
        let types = [&schema, &imported].map(|schema| schema.get(name).unwrap());
        for (case, rule, bytes) in &encodings {
            // The value comes from `cases.asn`, so that a wrong default or name shows too.
            let value = rule.decode_value(written.get(name).unwrap(), bytes).unwrap();
            for ty in types {
                let decoded = rule.decode_value(ty, bytes).map(|value| value.to_string());
                let encoded = rule.encode_value(ty, &value).map(|bytes| hex(&bytes));
                let check = same("decode", decoded, Ok(value.to_string())).and(same(
                    "encode",
                    encoded,
                    Ok(hex(bytes)),
                ));
                faults.extend(
                    check.err().map(|fault| format!("{case} in {rule:?}: {fault}\n{text}")),
                );
            }
        }
        for row in rows.iter().filter(|row| row.type_name == name) {
            let rule = Rule::named(row.rule).unwrap();
            let accepted = types.map(|ty| rule.decode_value(ty, &row.bytes).is_ok());
            let check = same("accepting", accepted, [row.expect != Expect::Reject; 2]);
            faults.extend(check.err().map(|fault| format!("{} in {rule:?}: {fault}", row.name)));
        }
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// The cases that neither peer gives back: the rules, the fault of the peers, and their names, where
/// `*` stands for any ending. The numbers are those of `tests/cases/ORACLES.md`.
const KNOWN_FAULTS: &[(&str, &str, &str)] = &[
    ("aper", "1.1: padding after a zero length", "bits-var-empty octets-var-empty text-var-empty"),
    (
        "aper uper",
        "1.2: alternatives are numbered as written",
        "choice-in-choice choice-universal-order optional-choice-present tagged-choice-field \
         tag-on-choice tag-on-tagged-choice",
    ),
    ("aper", "1.3: text of 16 bits is aligned", "digits-fixed-4"),
    ("aper oer coer", "1.4: more than 64 additions", "additions-65"),
    ("ber der cer", "1.7: trailing zeros of named bits", "named-fixed-size named-lower-bound"),
    ("oer coer", "1.9: a CHOICE in a CHOICE", "choice-in-choice"),
    ("cer", "1.10: strings in segments", "frag-* cer-bits-1000 cer-1001 cer-text-1001"),
    ("ber der cer aper uper", "1.11 and 2: special values", "real-minus-zero real-nan"),
    ("uper", "2: an alphabet of one character", "alphabet-one-char"),
    ("oer coer", "2: a REAL has a tag and a length", "real-*"),
    ("oer coer", "2: an empty BIT STRING", "bits-var-empty bits-empty named-none-set"),
    (
        "oer coer",
        "2: an empty encoding is 00",
        "empty-null choice-ext-null addition-null open-type-empty tag-300 tag-32bit",
    ),
    ("cer oer coer", "2: a second root list is taken for additions", "second-root"),
    ("oer coer", "pycrate raises ValueError on 64 additions", "additions-64"),
    ("oer coer", "pycrate reads four bits for each digit, as in PER", "digits-fixed-*"),
];

fn known_fault(case: &str, rule: Rule) -> Option<&'static str> {
    let names =
        |name: &str| name.strip_suffix('*').map_or(name == case, |stem| case.starts_with(stem));
    let found =
        KNOWN_FAULTS.iter().find(|(rules, _, all)| rule.is(rules) && all.split(' ').any(names));
    found.map(|(_, fault, _)| *fault)
}

/// What each peer that speaks its rule makes of each message of `batches`.
fn echoes(batches: &[Batch]) -> Vec<Vec<Echo>> {
    let mut echoes: Vec<_> =
        batches.iter().map(|batch| vec![vec![]; batch.messages.len()]).collect();
    for peer in [Peer::Erlang, Peer::Pycrate] {
        let (asked, lists): (Vec<_>, Vec<_>) =
            batches.iter().zip(&mut echoes).filter(|(batch, _)| peer.speaks(batch.rule)).unzip();
        let answers = peer.echo(&asked).into_iter().flatten();
        lists.into_iter().flatten().zip(answers).for_each(|(list, echo)| list.push(echo));
    }
    echoes.concat()
}

#[test]
#[ignore = "needs erlang-asn1 and pycrate"]
fn erlang_or_pycrate_compiles_every_exported_module_and_gives_our_bytes_back() {
    let (scratch, mut batches, mut cases) = (tempfile::tempdir().unwrap(), Vec::new(), Vec::new());
    let (types, rows) = (Types::all(), rows());
    for (&name, Exported { schema, encodings }) in &types {
        let folder = scratch.path().join(name);
        std::fs::create_dir(&folder).unwrap();
        std::fs::write(folder.join(MODULE).with_extension("asn"), schema.to_asn1()).unwrap();
        for &rule in Rule::ALL {
            let own = encodings.iter().filter(|(_, own, _)| *own == rule);
            let mut all: Vec<_> = own.map(|(case, _, bytes)| (Some(*case), bytes)).collect();
            // A type without a value of its own must still compile, whatever comes of the bytes.
            if encodings.is_empty() && rule == Rule::Ber {
                all.extend(
                    rows.iter().find(|row| row.type_name == name).map(|row| (None, &row.bytes)),
                );
            }
            cases.extend(all.iter().map(|(case, bytes)| (name, *case, rule, *bytes)));
            let sent = |(_, bytes): (_, &Vec<u8>)| Sent::new(MODULE, name, bytes.clone());
            batches.push(Batch {
                folder: folder.clone(),
                rule,
                messages: all.into_iter().map(sent).collect(),
            });
        }
    }
    let (mut compiled, mut met, mut faults) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let (mut agreed, mut excused) = (0, 0);
    for ((name, case, rule, bytes), echoes) in cases.into_iter().zip(echoes(&batches)) {
        if echoes
            .iter()
            .any(|echo| !echo.as_ref().is_err_and(|why| why.contains("does_not_compile")))
        {
            compiled.insert(name);
        }
        let Some(case) = case else { continue };
        if echoes.contains(&Ok(bytes.clone())) {
            agreed += 1;
        } else if let Some(fault) = known_fault(case, rule) {
            excused += 1;
            met.insert(fault);
        } else {
            let theirs: Vec<_> = echoes.iter().map(|echo| echo.as_deref().map(hex)).collect();
            faults.push(format!(
                "{case} in {rule:?}: {:.80}, not {:.300}",
                hex(bytes),
                format!("{theirs:?}")
            ));
        }
    }
    println!("{} types: {agreed} encodings agree, and {excused} meet known faults", types.len());
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert_eq!(compiled, types.keys().copied().collect());
    assert_eq!(met, KNOWN_FAULTS.iter().map(|(_, fault, _)| *fault).collect());
}
