//! Files of records with headers and filler. The encodings are worked from X.690 and X.696.

use asn1_core::stream::{Framing, Prefix, StreamError};
use asn1_core::{Allow, Ber, ErrorKind, Oer, Options, Rules};
use bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::source::Fault::{self, Fatal, Passing};
use crate::source::{Script, outcomes};

const FILLED: Framing<Ber> = Framing::new().options(Options::new().allow(Allow::FILLER));

/// What a reader gives, which a framer and a codec must give too, in pieces of any size.
fn read<R: Rules>(framing: Framing<R>, file: &[u8]) -> Vec<Result<u8, Fault>> {
    let whole = outcomes(framing.reader::<u8, _>(file));
    for size in 1..=file.len() {
        assert_eq!(outcomes(framing.reader::<u8, _>(Script::of(file.chunks(size)))), whole);
        let (mut framer, mut framed) = (framing.framer([0; 8]), Vec::new());
        let (mut codec, mut buffer, mut decoded) = (framing.codec::<u8>(), BytesMut::new(), vec![]);
        for mut piece in file.chunks(size) {
            buffer.extend_from_slice(piece);
            decoded.extend(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()));
            while let Some(frame) = framer.feed(&mut piece).unwrap() {
                framed.push(frame.decode::<u8>());
            }
        }
        framed.extend(framer.finish().err().map(Err));
        let end = codec.decode_eof(&mut buffer).err();
        decoded.extend(end.map(|error| Err(error.downcast::<StreamError>().unwrap())));
        assert_eq!((outcomes(framed), outcomes(decoded)), (whole.clone(), whole.clone()));
    }
    whole
}

#[test]
fn headers_are_passed_and_a_bad_record_has_its_offset_in_the_file() {
    let file = b"CDR\x00\x03\x02\x01\x07\x00\x03\x01\x01\xff\xff\xff\x02\x01\x09";
    let expected = [Ok(7), Err(Passing(ErrorKind::UnexpectedTag, 1, 10)), Ok(9)];
    assert_eq!(read(Framing::<Ber>::new().skip(3).record_header(2), file), expected);
    let prefixed = Framing::<Oer>::new().prefix(Prefix::U8).skip(1).record_header(1);
    assert_eq!(read(prefixed, b"F#\x01\x07#\x01\x09"), [Ok(7), Ok(9)]);
    let records = Framing::<Oer>::new().skip(1).record_header(2).records(&b"F#1\x07#2\x09"[..]);
    assert_eq!(outcomes::<u8>(records), [Ok(7), Ok(9)]);
}

#[test]
fn a_file_that_ends_in_a_header_is_cut_short() {
    let framing = Framing::<Ber>::new().skip(3).record_header(2);
    assert_eq!(read(framing, b"CDR"), []);
    assert_eq!(read(framing, b"CD"), [Err(Fatal(ErrorKind::Truncated, 0, 2))]);
    assert_eq!(read(framing, b"CDR\0"), [Err(Fatal(ErrorKind::Truncated, 0, 4))]);
    assert_eq!(read(framing, b"CDR#1"), [Err(Fatal(ErrorKind::Truncated, 0, 5))]);
}

#[test]
fn filler_that_is_allowed_is_passed_but_not_the_zeros_of_a_header() {
    assert_eq!(read(FILLED, b"\0\x02\x01\x00\xff\x02\x01\x09\xff\xff\0\0\0"), [Ok(0), Ok(9)]);
    let file = b"\0\0\x02\x01\x07\xff\xff\xff\0\x03\x02\x01\x08\0\0\0#\0\x02\x01\x09\0";
    assert_eq!(read(FILLED.record_header(2), file), [Ok(7), Ok(8), Ok(9)]);
}

#[test]
fn a_run_of_filler_that_is_not_allowed_is_one_error_that_names_it() {
    let file = b"\x02\x01\x07\xff\xff\xff\xff\xff\xff\x02\x01\x09\0\0\0";
    let filler = |index, offset| Err(Passing(ErrorKind::Malformed, index, offset));
    for size in 1..=file.len() {
        let records = Framing::<Ber>::new().records::<u8, _>(Script::of(file.chunks(size)));
        assert_eq!(outcomes(records), [Ok(7), filler(1, 3), Ok(9), filler(2, 12)]);
    }
    let error = Framing::<Ber>::new().records::<u8, _>(&file[3..]).next().unwrap().unwrap_err();
    assert_eq!(error.error().unwrap().lifted_by(), Some(Allow::FILLER));
}

#[test]
fn a_list_may_follow_a_header_and_be_followed_by_filler() {
    let file = &b"CDR\x30\x06\x02\x01\x07\x02\x01\x09\0\0\0"[..];
    assert_eq!(outcomes(FILLED.skip(3).elements::<u8, _>(file)), [Ok(7), Ok(9)]);
}
