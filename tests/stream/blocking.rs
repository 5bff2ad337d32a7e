//! The reader and the writer.

use std::io;

use asn1_core::ErrorKind::{Io, LengthLimit, Malformed, Truncated, UnexpectedTag};
use asn1_core::stream::{Framing, Prefix};
use asn1_core::{Cer, Der, Oer};
use asn1_core_suite::{hex, unhex};

use crate::source::Fault::{Fatal, Passing};
use crate::source::{Script, outcomes};

const DER: Framing<Der> = Framing::new();

#[test]
fn an_end_inside_a_message_is_an_error_and_a_clean_end_is_not() {
    let read = |text| outcomes(DER.reader::<u8, _>(&unhex(text)[..]));
    assert_eq!(read("-"), []);
    assert_eq!(read("020107"), [Ok(7)]);
    assert_eq!(read("020107 02"), [Ok(7), Err(Fatal(Truncated, 1, 3))]);
    assert_eq!(read("020107 0201"), [Ok(7), Err(Fatal(Truncated, 1, 3))]);
}

#[test]
fn a_frame_that_does_not_decode_does_not_lose_the_next() {
    let bytes = unhex("03 020107  03 0101ff  02 0201  00  03 020109");
    assert_eq!(
        outcomes(DER.prefix(Prefix::U8).reader::<u8, _>(&bytes[..])),
        [
            Ok(7),
            Err(Passing(UnexpectedTag, 1, 4)),
            Err(Passing(Truncated, 2, 8)),
            Err(Passing(Truncated, 3, 11)),
            Ok(9)
        ]
    );
}

#[test]
fn a_timeout_keeps_the_readers_place_and_a_failure_ends_it() {
    let script = [
        Ok(vec![2]),
        Err(io::ErrorKind::Interrupted.into()),
        Ok(vec![1]),
        Err(io::ErrorKind::WouldBlock.into()),
        Ok(vec![7]),
        Err(io::ErrorKind::ConnectionReset.into()),
        Ok(vec![2, 1, 9]),
    ];
    assert_eq!(
        outcomes(DER.reader::<u8, _>(Script(script.into()))),
        [Err(Passing(Io, 0, 0)), Ok(7), Err(Fatal(Io, 1, 3))]
    );
}

#[test]
fn the_reader_reads_no_more_after_a_whole_message_or_a_header_above_the_limit() {
    let pieces = [&[2, 1, 7, 0x30, 0x84][..], &[1, 0, 0, 0], &[0; 100]];
    let mut reader = DER.reader::<u8, _>(Script::of(pieces));
    assert_eq!(reader.next().unwrap().unwrap(), 7);
    assert_eq!(reader.get_mut().0.len(), 2);
    assert_eq!(outcomes(&mut reader), [Err(Fatal(LengthLimit, 1, 3))]);
    let (script, unused) = reader.into_parts();
    assert_eq!((script.0.len(), hex(&unused)), (1, "308401000000".into()));
}

#[test]
fn a_message_larger_than_the_first_buffer_is_read_whole() {
    let bytes = unhex("0400 0483030000 ab*196608 0401cd");
    let read = outcomes(DER.max_len(196_613).reader::<Vec<u8>, _>(&bytes[..]));
    assert_eq!(read, [Ok(vec![]), Ok(vec![0xab; 196_608]), Ok(vec![0xcd])]);
}

#[test]
fn a_message_too_long_for_its_prefix_writes_nothing() {
    let mut writer = Framing::<Cer>::new().prefix(Prefix::U8).writer(Vec::new());
    let results = [253, 252].map(|len| writer.write(&vec![0xabu8; len]));
    assert_eq!(outcomes(results), [Err(Passing(LengthLimit, 0, 0)), Ok(())]);
    writer.write(&(1, true)).unwrap();
    assert_eq!(writer.into_inner(), unhex("ff 0481fc ab*252  0a 3080 020101 0101ff 0000"));
}

#[test]
fn nothing_is_written_after_a_frame_that_went_out_in_part() {
    let mut writer = DER.writer(io::Cursor::new([0; 5]));
    assert_eq!(outcomes([writer.write(&1), writer.write(&2)]), [Ok(()), Err(Fatal(Io, 1, 3))]);
    writer.get_mut().set_position(0);
    assert_eq!(outcomes([writer.write(&3)]), [Err(Fatal(Io, 1, 3))]);
    assert_eq!(writer.into_inner().into_inner(), [2, 1, 1, 2, 1]);
}

#[test]
fn rules_without_lengths_get_four_bytes_of_prefix_by_default() {
    let mut writer = Framing::<Oer>::new().writer(Vec::new());
    writer.write(&0x1234u16).unwrap();
    writer.write(&()).unwrap();
    assert_eq!(writer.into_inner(), unhex("00000002 1234 00000000"));
}

#[test]
fn records_without_lengths_end_at_the_first_that_is_bad_cut_or_too_long() {
    let framing = Framing::<Oer>::new().max_len(3);
    let read = |text| outcomes(framing.records::<String, _>(&unhex(text)[..]));
    let first = || Ok(String::from("ab"));
    assert_eq!(read("026162 00"), [first(), Ok(String::new())]);
    assert_eq!(read("026162 0261"), [first(), Err(Fatal(Truncated, 1, 3))]);
    assert_eq!(read("026162 03616263"), [first(), Err(Fatal(LengthLimit, 1, 3))]);
    assert_eq!(read("026162 8000 00"), [first(), Err(Fatal(Malformed, 1, 3))]);
}
