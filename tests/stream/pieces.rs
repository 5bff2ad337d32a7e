//! However a stream is cut into pieces, the same messages come out.

use asn1_core::stream::{Framing, Prefix};
use asn1_core::{Aper, Asn1Encode, Ber, Cer, Der, ErrorKind, Oer, Options, Rules, Uper};
use fastrand::Rng;

use crate::source::{Fault, Script, outcomes};
use crate::ways::{LIMIT, Outcomes, Tree, cut, read_every_way, tree};

fn holds_for<R: Rules>(framing: Framing<R>) {
    let framing = framing.max_len(LIMIT);
    let (mut rng, mut passing, mut fatal) = (Rng::with_seed(1998), 0, 0);
    for _ in 0..150 {
        let trees: Vec<Tree> = (0..rng.u8(1..6)).map(|_| tree(&mut rng, 4)).collect();
        let sent: Outcomes = trees.iter().cloned().map(Ok).collect();

        let mut writer = framing.writer(Vec::new());
        trees.iter().for_each(|tree| writer.write(tree).unwrap());
        let mut bytes = writer.into_inner();
        assert_eq!(read_every_way(&mut rng, framing, &bytes), sent);

        let records: Vec<u8> = trees.iter().flat_map(|tree| tree.encode::<R>().unwrap()).collect();
        assert_eq!(outcomes(framing.records(Script::of(cut(&mut rng, &records)))), sent);

        let at = rng.usize(..bytes.len().min(24));
        bytes[at] = [0, 0x1f, 0x30, 0x80, 0x82, 0xff][rng.usize(0..6)];
        bytes.truncate(bytes.len() - rng.usize(0..2));
        for outcome in read_every_way(&mut rng, framing, &bytes) {
            passing += u32::from(matches!(outcome, Err(Fault::Passing(..))));
            fatal += u32::from(matches!(outcome, Err(Fault::Fatal(..))));
        }
    }
    assert!(passing > 10 && fatal > 10, "the damage gave {passing} and {fatal} errors");
}

#[test]
fn the_cuts_change_no_message_or_error_in_the_ber_family() {
    holds_for(Framing::<Der>::new());
    holds_for(Framing::<Cer>::new());
    holds_for(Framing::<Ber>::new().prefix(Prefix::U16Le));
}

#[test]
fn the_cuts_change_no_message_or_error_in_rules_that_need_a_prefix() {
    holds_for(Framing::<Oer>::new());
    holds_for(Framing::<Uper>::new().prefix(Prefix::U16Be));
    holds_for(Framing::<Aper>::new());
}

#[test]
fn the_memory_limit_of_a_record_does_not_depend_on_the_pieces() {
    let record = vec![1u64; 200];
    let bytes = record.encode::<Oer>().unwrap();
    let read = |per_byte, size| {
        let framing =
            Framing::<Oer>::new().options(Options::new().scaled_memory(64, per_byte, 1 << 20));
        let records = framing.records::<Vec<u64>, _>(Script::of(bytes.chunks(size)));
        records.map(|each| each.map_err(|error| error.kind())).collect::<Vec<_>>()
    };
    for size in [100, 10_000] {
        assert_eq!(read(4, size), [Ok(record.clone())]);
        assert_eq!(read(0, size), [Err(ErrorKind::MemoryLimit)]);
    }
}
