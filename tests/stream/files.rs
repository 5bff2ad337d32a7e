//! Files of records with headers and filler. The encodings are worked from X.690, X.691 and X.696.

use asn1_core::stream::{Framing, Prefix, StreamError};
use asn1_core::{Allow, Asn1Codec, Ber, ErrorKind, Oer, Options, Rules, Uper};
use asn1_core_suite::unhex;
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
fn one_or_two_bytes_of_filler_at_the_end_are_named_too() {
    for file in [&b"\x02\x01\x07\xff"[..], b"\x02\x01\x07\xff\xff"] {
        let mut records = Framing::<Ber>::new().records::<u8, _>(file);
        assert_eq!(records.next().unwrap().unwrap(), 7);
        let error = records.next().unwrap().unwrap_err();
        assert_eq!((error.offset(), error.error().unwrap().lifted_by()), (3, Some(Allow::FILLER)));
        assert!(records.next().is_none());
    }
}

#[test]
fn a_list_may_follow_a_header_and_be_followed_by_filler() {
    let file = &b"CDR\x30\x06\x02\x01\x07\x02\x01\x09\0\0\0"[..];
    assert_eq!(outcomes(FILLED.skip(3).elements::<u8, _>(file)), [Ok(7), Ok(9)]);
}

#[test]
fn billing_records_are_read_bare_between_filler_and_behind_headers() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    enum Record {
        #[asn1(implicit = 0)]
        Call(Event),
        #[asn1(implicit = 6)]
        Sms(Event),
    }
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Event {
        kind: i64,
    }

    let behind_headers = Framing::new().skip(2).record_header(5);
    for (framing, file) in [
        (Framing::new(), "a003800101 a603800102"),
        (FILLED, "a003800101 ffffffffff a603800102 000000"),
        (behind_headers, "cafe 0005e02400 a003800101 0005e02400 a603800102"),
    ] {
        let expected = [Record::Call(Event { kind: 1 }), Record::Sms(Event { kind: 2 })];
        assert_eq!(outcomes(framing.records(&unhex(file)[..])), expected.map(Ok), "{file}");
    }
}

#[test]
fn packed_records_follow_each_other_without_a_length() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Lamp {
        on: bool,
        #[asn1(range = 0..=127)]
        level: u8,
    }

    let lamps = outcomes(Framing::<Uper>::new().records(&b"\x85\x07"[..]));
    assert_eq!(lamps, [Lamp { on: true, level: 5 }, Lamp { on: false, level: 7 }].map(Ok));
}

#[test]
fn the_calls_of_a_batch_come_one_at_a_time() {
    #[derive(Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Batch {
        sender: i64,
        calls: Vec<Call>,
    }
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    struct Call {
        seconds: i64,
    }

    let file = unhex("300f 800101 a10a 3003800109 300380010a");
    let calls = Framing::<Ber>::new().each::<Batch, Call, _>("calls", &file[..]).unwrap();
    assert_eq!(outcomes(calls), [9, 10].map(|seconds| Ok(Call { seconds })));
}
