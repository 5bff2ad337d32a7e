//! However a stream is cut into pieces, the same messages come out.

use asn1_core::stream::{FrameBuffer, Framer, Framing, Prefix, StreamError};
use asn1_core::{Aper, Asn1Decode, Asn1Encode, Ber, Cer, Der, Oer, Rules, Uper};
use bytes::BytesMut;
use fastrand::Rng;
use tokio_util::codec::Decoder;

use crate::source::{Fault, Script, outcomes};

const LIMIT: usize = 4000;

#[derive(Clone, Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
enum Tree {
    Number(i32),
    #[asn1(implicit = 300)]
    Octets(Vec<u8>),
    Branch(Vec<Tree>),
}

fn tree(rng: &mut Rng, depth: u32) -> Tree {
    match rng.u8(0..if depth == 0 { 2 } else { 5 }) {
        0 => Tree::Number(rng.i32(..) >> rng.u32(0..32)),
        // Zeros look like an end-of-contents.
        1 => Tree::Octets(vec![rng.u8(0..2) * 0x80; rng.usize(0..1200) >> (4 - depth)]),
        _ => Tree::Branch((0..rng.u8(0..3)).map(|_| tree(rng, depth - 1)).collect()),
    }
}

fn cut<'a>(rng: &mut Rng, mut bytes: &'a [u8]) -> Vec<&'a [u8]> {
    let longest = [1, 3, 40, 5000][rng.usize(0..4)];
    std::iter::from_fn(|| {
        let len = rng.usize(1..=longest).min(bytes.len());
        bytes.split_off(..len).filter(|piece| !piece.is_empty())
    })
    .collect()
}

type Outcomes = Vec<Result<Tree, Fault>>;

fn by_framer<R: Rules>(mut framer: Framer<R, impl FrameBuffer>, pieces: &[&[u8]]) -> Outcomes {
    let mut items = Vec::new();
    for mut piece in pieces.iter().copied() {
        while let Ok(Some(frame)) = framer.feed(&mut piece) {
            items.push(frame.decode());
        }
    }
    outcomes(items.into_iter().chain(framer.finish().err().map(Err)))
}

fn by_codec<R: Rules>(framing: Framing<R>, pieces: &[&[u8]]) -> Outcomes {
    let (mut codec, mut input, mut items) = (framing.codec(), BytesMut::new(), Vec::new());
    for piece in pieces {
        input.extend_from_slice(piece);
        while let Ok(Some(item)) = codec.decode(&mut input) {
            items.push(item);
        }
    }
    let end = codec.decode_eof(&mut input).err();
    outcomes(items.into_iter().chain(end.map(|end| Err(end.downcast::<StreamError>().unwrap()))))
}

/// What `bytes` holds, if every way of reading it agrees on that.
fn read_every_way<R: Rules>(rng: &mut Rng, framing: Framing<R>, bytes: &[u8]) -> Outcomes {
    let whole = outcomes(framing.reader(Script::of([bytes])));
    assert_eq!(outcomes(framing.reader(Script::of(cut(rng, bytes)))), whole);
    assert_eq!(by_framer(framing.framer(Vec::new()), &cut(rng, bytes)), whole);
    assert_eq!(by_framer(framing.framer([0; LIMIT + 4]), &cut(rng, bytes)), whole);
    assert_eq!(by_codec(framing, &cut(rng, bytes)), whole);
    whole
}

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
    use asn1_core::{ErrorKind, Oer, Options};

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
