//! The framer, against frames worked out from X.690.

use asn1_core::stream::{Framing, Prefix};
use asn1_core::{Asn1Decode, Ber, Der, ErrorKind, Options};
use asn1_core_suite::{hex, unhex};

#[test]
fn every_form_of_tag_and_length_ends_at_its_last_byte() {
    let frames = [
        "0500",
        "047f 00*127",
        "048180 00*128",
        "04820100 00*256",
        "0484 00000001 00",
        "9f1f00",
        "bf8100 80 0500 0000",
        "3080 0402 0000 2480 0400 0000 3003 020100 0000",
    ];
    let mut framer = Framing::<Ber>::new().framer(Vec::new());
    for frame in frames.map(unhex) {
        for (at, mut byte) in frame.chunks(1).enumerate() {
            let found = framer.feed(&mut byte).unwrap().map(|frame| frame.as_bytes());
            assert_eq!(found, (at + 1 == frame.len()).then_some(&frame[..]));
        }
    }
    framer.finish().unwrap();
}

#[test]
fn a_message_within_one_piece_is_lent_from_that_piece() {
    let bytes = unhex("0c026869 0c");
    let mut input = &bytes[..];
    let mut framer = Framing::<Der>::new().framer([0; 4]);
    let text: &str = framer.feed(&mut input).unwrap().unwrap().decode().unwrap();
    assert_eq!((text, text.as_ptr(), input), ("hi", bytes[2..].as_ptr(), &[0x0c][..]));
}

#[test]
fn half_a_million_indefinite_levels_are_framed_a_byte_at_a_time() {
    let bytes = unhex("3080*500000 0000*500000");
    let mut framer = Framing::<Ber>::new().framer(Vec::new());
    let found = bytes.chunks(1).position(|mut byte| framer.feed(&mut byte).unwrap().is_some());
    assert_eq!(found, Some(bytes.len() - 1));
}

#[test]
fn the_default_limit_is_16_mib_and_is_checked_from_the_header() {
    let feed = |header| {
        let mut buffer = Vec::new();
        let mut framer = Framing::<Der>::new().framer(&mut buffer);
        let result = framer.feed(&mut &unhex(header)[..]).map(|frame| assert!(frame.is_none()));
        assert!(buffer.capacity() < 100);
        result.map_err(|error| error.to_string())
    };
    assert_eq!(feed("0483fffffb"), Ok(()));
    for header in ["0483fffffc", "0488 ff*8", "04fe ff*126"] {
        assert_eq!(
            feed(header).unwrap_err(),
            "message 0 (from byte 0 of the stream): \
             the message is longer than the limit of 16777216 bytes at byte 0"
        );
    }
}

#[test]
fn an_indefinite_length_is_refused_as_it_outgrows_the_limit() {
    let refused_at = |text| {
        let mut framer = Framing::<Ber>::new().max_len(10).framer(Vec::new());
        unhex(text).chunks(1).position(|mut byte| {
            framer.feed(&mut byte).is_err_and(|error| error.kind() == ErrorKind::LengthLimit)
        })
    };
    assert_eq!(refused_at("3080 0500*3 0000"), None);
    assert_eq!(refused_at("3080 0500*100"), Some(9));
    assert_eq!(refused_at("3080*100"), Some(9));
    assert_eq!(refused_at("3080 0407 00*7"), Some(3));
}

#[test]
fn a_fixed_buffer_takes_a_frame_of_its_own_size_and_no_more() {
    let mut buffer = [0; 5];
    let mut framer = Framing::<Der>::new().prefix(Prefix::U16Be).framer(&mut buffer[..]);
    assert!(framer.feed(&mut &[0, 3, 2][..]).unwrap().is_none());
    assert_eq!(framer.feed(&mut &[1, 9][..]).unwrap().unwrap().decode::<u8>().unwrap(), 9);
    let error = framer.feed(&mut &[0, 4, 2, 2, 1, 0][..]).unwrap_err();
    assert_eq!((error.kind(), error.index(), error.offset()), (ErrorKind::LengthLimit, 1, 5));
}

#[test]
fn a_malformed_header_stops_the_framer_until_it_is_reset() {
    let mut framer = Framing::<Ber>::new().framer([0; 16]);
    let expected = "message 0 (from byte 0 of the stream): \
                    a primitive element has an indefinite length at byte 2";
    assert_eq!(framer.feed(&mut &unhex("3080 0480")[..]).unwrap_err().to_string(), expected);
    assert_eq!(framer.feed(&mut &[5, 0][..]).unwrap_err().to_string(), expected);
    assert_eq!(framer.finish().unwrap_err().to_string(), expected);
    framer.reset();
    assert_eq!(framer.feed(&mut &[0x9f, 0x1f, 0][..]).unwrap().unwrap().as_bytes().len(), 3);
}

#[test]
fn each_prefix_has_its_width_and_byte_order() {
    let cases = [
        (Prefix::U8, "03"),
        (Prefix::U16Be, "0003"),
        (Prefix::U16Le, "0300"),
        (Prefix::U32Be, "00000003"),
        (Prefix::U32Le, "03000000"),
    ];
    for (prefix, length) in cases {
        let (framing, frame) = (Framing::<Der>::new().prefix(prefix), format!("{length}020107"));
        let mut buffer = vec![0; frame.len() / 2];
        assert_eq!(framing.encode_to_slice(&7, &mut buffer), Ok(buffer.len()));
        assert_eq!(hex(&buffer), frame);
        let mut framer = framing.framer([0; 8]);
        assert_eq!(framer.feed(&mut &buffer[..]).unwrap().unwrap().as_bytes(), [2, 1, 7]);
        for short in 0..buffer.len() {
            let error = framing.encode_to_slice(&7, &mut buffer[..short]).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::BufferFull);
        }
    }
}

#[test]
fn a_frame_is_decoded_with_the_options_and_its_error_has_both_places() {
    #[derive(Debug, PartialEq, Asn1Decode)]
    struct Point {
        x: u8,
        y: u8,
    }

    let bytes = unhex("3007 02020001 020102  3006 020101 0101ff");
    let mut input = &bytes[..];
    let mut framer = Framing::<Der>::new().options(Options::new().lenient(true)).framer([0; 16]);
    let mut next = || framer.feed(&mut input).unwrap().unwrap().decode::<Point>();
    assert_eq!(next().unwrap(), Point { x: 1, y: 2 });
    assert_eq!(
        next().unwrap_err().to_string(),
        "message 1 (from byte 9 of the stream): Point.y: expected INTEGER, found BOOLEAN at byte 5"
    );
}
