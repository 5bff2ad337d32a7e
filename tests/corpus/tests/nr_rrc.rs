//! The largest set, within the default limits and the stack of an ordinary thread. Frames are
//! largest without optimisation. Its code is costly to build, so it is only decoded, in UPER.

#[path = "../../support/hex.rs"]
mod hex;
#[path = "../../differential/random.rs"]
mod random;

use std::path::Path;

use asn1_core::{Any, Compact, DecodeOwned, Error, Uper};
use asn1_schema::{Sources, model::Model};
use hex::{hex, unhex};
use random::{Random, Receiver};
use types::nr_rrc_definitions::*;

mod types {
    include!(corpus::built!(nr_rrc, "owned.rs"));
}

/// What the inlined and the compact code make of `bytes`, each in a thread of 2 MiB.
fn decode<T: DecodeOwned + Send>(bytes: &[u8]) -> [Result<T, Error>; 2] {
    [|bytes: &[u8]| T::decode::<Uper>(bytes), |bytes: &[u8]| T::decode::<Compact<Uper>>(bytes)].map(
        |decode| {
            std::thread::scope(|scope| {
                let thread = std::thread::Builder::new().stack_size(2 << 20);
                thread.spawn_scoped(scope, || decode(bytes)).unwrap().join().unwrap()
            })
        },
    )
}

#[test]
fn an_ordinary_reconfiguration_decodes() {
    let bytes = unhex("000c00f02042800000440a02c000000241a880140000001054000000000000000000");
    let [inlined, compact] = decode::<DlDcchMessage>(&bytes).map(Result::unwrap);
    assert_eq!(inlined, compact);
    assert!(matches!(
        inlined.message,
        DlDcchMessageType::C1(DlDcchMessageTypeC1::RrcReconfiguration(_))
    ));
}

/// Takes values that reach the deepest types of the schema.
struct Deep;

impl Receiver for Deep {
    const RICH_VALUES: usize = 5000;
    const RICH_DEPTH: usize = 60;

    fn any(&self, number: u16) -> Any {
        Any::from_value::<Uper>(&number).unwrap()
    }
}

fn assert_decodes<T: DecodeOwned + Send + PartialEq>(bytes: &[u8]) {
    let [inlined, compact] =
        decode::<T>(bytes).map(|value| value.unwrap_or_else(|e| panic!("{e}: {}", hex(bytes))));
    assert!(inlined == compact, "{}", hex(bytes));
}

#[test]
fn random_messages_of_every_channel_decode() {
    let mut sources = Sources::new();
    sources.add_path(Path::new(env!("ASN1_CORPUS")).join("schemas/nr-rrc")).unwrap();
    let model = Model::resolve(&sources).unwrap();
    let (schema, mut random) = (model.to_schema().unwrap(), Random::new(&model, Deep, 1));
    for (name, count, check) in [
        ("BCCH-BCH-Message", 20, assert_decodes::<BcchBchMessage> as fn(&[u8])),
        ("BCCH-DL-SCH-Message", 200, assert_decodes::<BcchDlSchMessage>),
        ("DL-CCCH-Message", 400, assert_decodes::<DlCcchMessage>),
        ("DL-DCCH-Message", 2000, assert_decodes::<DlDcchMessage>),
        ("MCCH-Message-r17", 50, assert_decodes::<McchMessageR17>),
        ("MulticastMCCH-Message-r18", 50, assert_decodes::<MulticastMcchMessageR18>),
        ("PCCH-Message", 50, assert_decodes::<PcchMessage>),
        ("UL-CCCH-Message", 50, assert_decodes::<UlCcchMessage>),
        ("UL-CCCH1-Message", 20, assert_decodes::<UlCcch1Message>),
        ("UL-DCCH-Message", 2000, assert_decodes::<UlDcchMessage>),
    ] {
        let definition = model.definitions.iter().find(|each| each.name == name).expect(name);
        let (ty, mut longest) = (schema.get(name).expect(name), 0);
        for _ in 0..count {
            let value = random.message(&definition.ty).expect(name);
            let bytes = ty.encode::<Uper>(&value).unwrap_or_else(|e| panic!("{e}: {value}"));
            check(&bytes);
            longest = longest.max(bytes.len());
        }
        println!("{name}: {count} messages of up to {longest} bytes");
    }
}
