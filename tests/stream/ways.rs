//! Every way to read a stream, held to each other.

use asn1_core::stream::{FrameBuffer, Framer, Framing, StreamError};
use asn1_core::{Asn1Decode, Asn1Encode, Rules};
use bytes::BytesMut;
use fastrand::Rng;
use tokio_util::codec::Decoder;

use crate::source::{Fault, Script, outcomes};

pub const LIMIT: usize = 4000;

#[derive(Clone, Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(extensible)]
pub enum Tree {
    Number(i32),
    #[asn1(implicit = 300)]
    Octets(Vec<u8>),
    Branch(Vec<Tree>),
}

pub fn tree(rng: &mut Rng, depth: u32) -> Tree {
    match rng.u8(0..if depth == 0 { 2 } else { 5 }) {
        0 => Tree::Number(rng.i32(..) >> rng.u32(0..32)),
        // Zeros look like an end-of-contents.
        1 => Tree::Octets(vec![rng.u8(0..2) * 0x80; rng.usize(0..1200) >> (4 - depth)]),
        _ => Tree::Branch((0..rng.u8(0..3)).map(|_| tree(rng, depth - 1)).collect()),
    }
}

pub fn cut<'a>(rng: &mut Rng, mut bytes: &'a [u8]) -> Vec<&'a [u8]> {
    let longest = [1, 3, 40, 5000][rng.usize(0..4)];
    std::iter::from_fn(|| {
        let len = rng.usize(1..=longest).min(bytes.len());
        bytes.split_off(..len).filter(|piece| !piece.is_empty())
    })
    .collect()
}

pub type Outcomes = Vec<Result<Tree, Fault>>;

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
pub fn read_every_way<R: Rules>(rng: &mut Rng, framing: Framing<R>, bytes: &[u8]) -> Outcomes {
    let whole = outcomes(framing.reader(Script::of([bytes])));
    assert_eq!(outcomes(framing.reader(Script::of(cut(rng, bytes)))), whole);
    assert_eq!(by_framer(framing.framer(Vec::new()), &cut(rng, bytes)), whole);
    assert_eq!(by_framer(framing.framer([0; LIMIT + 4]), &cut(rng, bytes)), whole);
    assert_eq!(by_codec(framing, &cut(rng, bytes)), whole);
    whole
}
