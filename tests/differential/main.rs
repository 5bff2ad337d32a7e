//! Random values of real schemas, which another implementation must decode and encode to the same
//! bytes. It needs the corpus, Erlang's asn1 and pycrate:
//!
//! ```sh
//! ASN1_CORPUS=FOLDER cargo test --workspace --test differential -- --ignored --nocapture
//! ```
//!
//! `ASN1_ROUNDS` is the number of values of each type, and `ASN1_SEED` chooses them.

mod faults;
mod random;

use std::path::{Path, PathBuf};

use asn1_core::dynamic::{Schema, Value};
use asn1_core_suite::peers::{Batch, Peer, Sent};
use asn1_core_suite::{Rule, hex};
use asn1_schema::model::{Model, Origin};
use asn1_schema::{Import, Sources};
use faults::Faults;
use random::Random;

fn setting(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect(name))
}

/// A copy of `folder` in `scratch`, with `edit` applied to each file.
fn edited(folder: &Path, scratch: &Path, edit: fn(&str) -> String) -> PathBuf {
    for file in folder.read_dir().unwrap().map(Result::unwrap) {
        let text = edit(&String::from_utf8_lossy(&std::fs::read(file.path()).unwrap()));
        std::fs::write(scratch.join(file.file_name()), text).unwrap();
    }
    scratch.into()
}

struct Set {
    folder: PathBuf,
    model: Model,
    schema: Schema,
}

impl Set {
    /// The set `name`, in `scratch` if `peer` needs a copy.
    fn load(name: &str, peer: Peer, scratch: &Path) -> Self {
        let corpus = std::env::var_os("ASN1_CORPUS").expect("ASN1_CORPUS must name the corpus");
        let path = if name.contains('/') { name.to_owned() } else { format!("schemas/{name}") };
        let mut folder = PathBuf::from(corpus).join(path).canonicalize().unwrap();
        // Erlang refuses an implicit tag on a CHOICE, even on one that has a tag to replace.
        if (name, peer) == ("ftam", Peer::Erlang) {
            folder = edited(&folder, scratch, |text| text.replace("IMPLICIT Password", "Password"));
        }
        let mut sources = Sources::new();
        sources.add_path(&folder).unwrap();
        // Some of the types of 3GPP's charging records lack their arguments.
        let root = Vec::from_iter((name == "published/cdr").then(|| "GPRSRecord".to_owned()));
        let mut model = Model::resolve_for(&sources, &root).unwrap();
        for root in &root {
            model.retain(&[model.find(root).unwrap()]);
        }
        if (name, peer) == ("published/its-r2", Peer::Pycrate) {
            folder = edited(&folder, scratch, faults::its_for_pycrate);
        }
        Self { folder, schema: model.to_schema().unwrap(), model }
    }

    /// Values of every type with their encodings, and the types for which none was found.
    fn messages(&self, faults: Faults) -> (Vec<Value<'_>>, Batch, Vec<&str>) {
        let (model, rule) = (&self.model, faults.rule);
        let mut random = Random::new(model, faults, setting("ASN1_SEED", 1));
        let (mut values, mut messages, mut missed) = (Vec::new(), Vec::new(), Vec::new());
        for definition in model.definitions.iter().filter(|each| each.origin == Origin::Assigned) {
            let (module, name) = (&model.modules[definition.module].name, &definition.name);
            if module == "builtin" {
                continue;
            }
            let (ty, before) =
                (self.schema.get(&format!("{module}.{name}")).unwrap(), values.len());
            for value in
                (0..setting("ASN1_ROUNDS", 2)).filter_map(|_| random.message(&definition.ty))
            {
                let bytes =
                    rule.encode_value(ty, &value).unwrap_or_else(|e| panic!("{e}\n{value}"));
                let again =
                    rule.decode_value(ty, &bytes).and_then(|back| rule.encode_value(ty, &back));
                assert_eq!(again.as_ref(), Ok(&bytes), "{name} {value}");
                messages.push(Sent::new(module, name, bytes));
                values.push(value);
            }
            missed.extend((values.len() == before).then_some(name.as_str()));
        }
        (values, Batch { folder: self.folder.clone(), rule, messages }, missed)
    }
}

fn agree(name: &str, peer: Peer, rule: Rule) {
    let scratch = tempfile::tempdir().unwrap();
    let set = Set::load(name, peer, scratch.path());
    let (values, batch, missed) = set.messages(Faults { peer, rule });
    let mut faults = Vec::new();
    for ((sent, value), echo) in batch.messages.iter().zip(&values).zip(&peer.echo(&[&batch])[0]) {
        if echo.as_ref() != Ok(&sent.bytes) {
            let (ours, theirs) = (hex(&sent.bytes), echo.as_deref().map(hex));
            faults
                .push(format!("{} {value}\n  ours {ours}\n  {peer:?} {theirs:?}", sent.type_name));
        }
    }
    let (count, bytes) = (values.len(), batch.messages.iter().map(|sent| sent.bytes.len()));
    println!("{name} in {rule:?} with {peer:?}: {count} messages, {} bytes", bytes.sum::<usize>());
    println!("  types without a message: {missed:?}");
    faults.sort_by_key(String::len);
    let shortest = faults[..faults.len().min(10)].join("\n");
    assert!(faults.is_empty(), "{} of {count} differ; the shortest:\n{shortest}", faults.len());
    assert!(count > 0 && missed.len() * 20 <= count, "too few types have a message");
    printed_module_agrees(&set, &batch);
}

/// A real schema is the hardest test of printing one.
fn printed_module_agrees(set: &Set, batch: &Batch) {
    let printed = Import::new().text("printed.asn", set.schema.to_asn1()).load().unwrap();
    // Where modules share a name, `get` finds nothing, and printing has changed the name.
    let is_unique = |sent: &&Sent| set.schema.get(&sent.type_name).is_some();
    for Sent { type_name, bytes, .. } in batch.messages.iter().filter(is_unique) {
        let ty = printed.get(type_name).expect(type_name);
        let again =
            batch.rule.decode_value(ty, bytes).and_then(|v| batch.rule.encode_value(ty, &v));
        assert_eq!(again.as_ref(), Ok(bytes), "{type_name}");
    }
}

macro_rules! sets {
    ($($test:ident: $set:literal, $peer:ident, $rule:ident;)*) => {$(
        #[test]
        #[ignore = "needs the corpus, erlang-asn1 and pycrate"]
        fn $test() {
            agree($set, Peer::$peer, Rule::$rule);
        }
    )*};
}

sets! {
    erlang_gives_back_x400_p1_in_der: "x400-p1", Erlang, Der;
    erlang_gives_back_x400_p2_in_der: "x400-p2", Erlang, Der;
    erlang_gives_back_x500_in_der: "x500", Erlang, Der;
    erlang_gives_back_ftam_in_der: "ftam", Erlang, Der;
    pycrate_gives_back_ftam_in_ber: "ftam", Pycrate, Ber;
    erlang_gives_back_nr_rrc_in_uper: "nr-rrc", Erlang, Uper;
    erlang_gives_back_h245_in_aper: "h245", Erlang, Aper;
    erlang_gives_back_ngap_in_aper: "ngap", Erlang, Aper;
    pycrate_gives_back_cdr_in_ber: "published/cdr", Pycrate, Ber;
    pycrate_gives_back_its_r2_in_uper: "published/its-r2", Pycrate, Uper;
    pycrate_gives_back_rfc5912_in_ber: "published/rfc5912", Pycrate, Ber;
    pycrate_gives_back_tap3_in_ber: "published/tap3", Pycrate, Ber;
    pycrate_gives_back_tcap_map_in_ber: "published/tcap-map", Pycrate, Ber;
}
