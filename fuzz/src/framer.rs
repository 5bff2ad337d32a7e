//! The framer, the reader, the codec and records, each on its own cuts of one stream.
//!
//! An input is a byte that picks the framing, one that seeds the cuts, and the stream.

use asn1_core::stream::{Framing, Prefix};
use asn1_core::{Allow, Asn1Encode, Ber, Cer, Der, Oer, Options, Rules, Uper};
use fastrand::Rng;

use crate::source::{Script, outcomes};
use crate::ways::{LIMIT, Outcomes, Tree, cut, read_every_way, tree};

macro_rules! framings {
    ($($index:literal $framing:expr,)*) => {
        pub fn check(data: &[u8]) {
            match data {
                $([$index, seed, bytes @ ..] => {
                    hold($framing, *seed, bytes);
                    hold($framing.options(Options::new().allow(Allow::ALL)), *seed, bytes);
                })*
                _ => {}
            }
        }

        pub fn seeds() -> Vec<Vec<u8>> {
            (0..20).flat_map(|seed| [$(stream($index, $framing, seed)),*]).flatten().collect()
        }
    };
}

framings! {
    0 Framing::<Ber>::new(),
    1 Framing::<Der>::new(),
    2 Framing::<Cer>::new(),
    3 Framing::<Oer>::new(),
    4 Framing::<Uper>::new().prefix(Prefix::U16Be),
}

fn hold<R: Rules>(framing: Framing<R>, seed: u8, bytes: &[u8]) {
    let (framing, rng) = (framing.max_len(LIMIT), &mut Rng::with_seed(seed.into()));
    read_every_way(rng, framing, bytes);
    let records: Outcomes = outcomes(framing.records(bytes));
    assert_eq!(outcomes(framing.records(Script::of(cut(rng, bytes)))), records);
}

/// Two messages as frames, and as records.
fn stream<R: Rules>(index: u8, framing: Framing<R>, seed: u8) -> [Vec<u8>; 2] {
    let mut rng = Rng::with_seed(seed.into());
    let trees: [Tree; 2] = [tree(&mut rng, 2), tree(&mut rng, 3)];
    let mut writer = framing.writer(vec![index, seed]);
    trees.iter().for_each(|tree| writer.write(tree).unwrap());
    let records = trees.iter().flat_map(|tree| tree.encode::<R>().unwrap());
    [writer.into_inner(), [index, seed].into_iter().chain(records).collect()]
}
