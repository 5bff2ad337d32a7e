//! Where bytes go to and come from.

use std::io;

use asn1_core::{Asn1Decode, Asn1Encode, DecodeOwned, Der, Error, ErrorKind, Options};
use asn1_core_suite::{Rule, unhex, with_rule};
use bytes::{Buf, BufMut, Bytes, BytesMut};

use crate::expect::kind;

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Packet {
    body: Bytes,
    #[asn1(range = 0..=9)]
    digit: u8,
}

/// Packets on both sides of every buffer that a call may use on the way, with their DER.
fn packets(digit: u8) -> [(Packet, Vec<u8>); 3] {
    [(2, "3007 0402"), (600, "3082025f 04820258"), (5000, "3082138f 04821388")].map(
        |(len, head)| {
            let der = unhex(&format!("{head} ab*{len} 0201{digit:02x}"));
            (Packet { body: vec![0xab; len].into(), digit }, der)
        },
    )
}

#[test]
fn encoding_appends_to_a_vec_a_bytes_mut_a_buf_mut_and_a_writer() {
    for (packet, der) in packets(7) {
        let (mut vec, mut written) = (b"front".to_vec(), b"front".to_vec());
        let (mut bytes, mut buf) = (BytesMut::from("front"), BytesMut::from("front"));
        packet.encode_to::<Der>(&mut vec).unwrap();
        packet.encode_to::<Der>(&mut bytes).unwrap();
        packet.encode_to_buf::<Der>(&mut buf).unwrap();
        packet.encode_to_writer::<Der>(&mut written).unwrap();
        for out in [&vec[..], &bytes, &buf, &written] {
            assert_eq!(out, [b"front", &der[..]].concat());
        }

        let (mut first, mut second) = ([0; 3], vec![0; der.len() - 3]);
        packet.encode_to_buf::<Der>(&mut (&mut first[..]).chain_mut(&mut second[..])).unwrap();
        assert_eq!([&first[..], &second].concat(), der);
    }
}

#[test]
fn an_error_leaves_the_output_as_it_was() {
    for ((packet, _), &rule) in
        packets(10).iter().flat_map(|p| Rule::ALL.iter().map(move |r| (p, r)))
    {
        let (mut vec, mut bytes) = (b"front".to_vec(), BytesMut::from("front"));
        with_rule!(rule, R => {
            assert_eq!(kind(packet.encode_to::<R>(&mut vec)), ErrorKind::Constraint);
            assert_eq!(kind(packet.encode_to::<R>(&mut bytes)), ErrorKind::Constraint);
        });
        assert_eq!(kind(packet.encode_to_buf::<Der>(&mut bytes)), ErrorKind::Constraint);
        let error = packet.encode_to_writer::<Der>(&mut vec).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::InvalidData);
        assert_eq!((&vec[..], &bytes[..]), (&b"front"[..], &b"front"[..]), "{rule:?}");
    }
}

#[test]
fn a_full_buffer_is_an_error_that_says_how_much_is_needed() {
    let [(packet, _), ..] = packets(7);
    let error = packet.encode_to_slice::<Der>(&mut [0; 8]).unwrap_err();
    assert_eq!(error.to_string(), "the buffer is too small for a message of 9 bytes at byte 8");

    let mut room = [0; 8];
    assert_eq!(kind(packet.encode_to_buf::<Der>(&mut &mut room[..])), ErrorKind::BufferFull);
    assert_eq!(room, [0; 8]);
    let error = packet.encode_to_writer::<Der>(&mut room[..]).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::WriteZero);
}

#[test]
fn decoding_reads_a_chained_buf_and_a_reader() {
    for (packet, der) in packets(7) {
        let (front, back) = der.split_at(3);
        assert_eq!(Packet::decode_buf::<Der>(Buf::chain(front, back)).as_ref(), Ok(&packet));
        assert_eq!(Packet::decode_reader::<Der>(io::Read::chain(front, back)).unwrap(), packet);

        let error = Packet::decode_reader::<Der>(front).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::UnexpectedEof);
        assert_eq!(error.downcast::<Error>().unwrap().kind(), ErrorKind::Truncated);
    }
}

#[test]
fn an_endless_reader_meets_the_memory_limit() {
    let error = Options::new().max_memory(999).decode_reader::<Der, Packet>(io::repeat(0x30));
    assert_eq!(error.unwrap_err().downcast::<Error>().unwrap().kind(), ErrorKind::MemoryLimit);
}

#[test]
fn a_bytes_field_shares_the_input_where_it_is_whole_and_aligned() {
    let [_, (packet, _), _] = packets(7);
    for &rule in Rule::ALL.iter().filter(|rule| !rule.is("uper")) {
        let input = Bytes::from(rule.encode(&packet).unwrap());
        let shared = with_rule!(rule, R => Packet::decode_bytes::<R>(&input)).unwrap();
        assert_eq!(shared, packet);
        assert!(input.as_ptr_range().contains(&shared.body.as_ptr()), "{rule:?}");
    }
}

#[test]
fn a_prefix_gives_the_rest_and_the_whole_refuses_it() {
    let bytes = unhex("0101ff 0500");
    assert_eq!(bool::decode_prefix::<Der>(&bytes), Ok((true, &[5, 0][..])));
    let error = bool::decode::<Der>(&bytes).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::TrailingData, 3));
    assert_eq!(false.decode_into::<Der>(&bytes), Err(error));
}

#[test]
fn options_are_constants_that_cross_threads() {
    const SHALLOW: Options = Options::new().max_depth(1);
    let options = SHALLOW;
    let there = std::thread::spawn(move || options.encode::<Der, _>(&[[true]])).join().unwrap();
    assert_eq!(kind(there), ErrorKind::DepthLimit);
    assert_eq!(options.encode::<Der, _>(&[true]), Ok(unhex("3003 0101ff")));
}

#[test]
fn every_call_of_options_obeys_them() {
    let (flat, value, der) = (Options::new().max_depth(0), [true], unhex("3003 0101ff"));
    let inner = |error: io::Error| error.downcast::<Error>().unwrap();
    let (shared, arena) = (Bytes::from(der.clone()), bumpalo::Bump::new());
    type Value = [bool; 1];
    for (options, expected) in [(Options::new(), None), (flat, Some(ErrorKind::DepthLimit))] {
        let in_arena = options.in_arena(&arena);
        let errors = [
            options.encode_to::<Der, _>(&value, &mut Vec::new()).err(),
            options.encode_to::<Der, _>(&value, &mut BytesMut::new()).err(),
            options.encode_to_slice::<Der, _>(&value, &mut [0; 5]).err(),
            options.encode_to_buf::<Der, _>(&value, &mut Vec::new()).err(),
            options.encode_to_writer::<Der, _>(&value, io::sink()).err().map(inner),
            options.encoded_len::<Der, _>(&value).err(),
            options.decode::<Der, Value>(&der).err(),
            options.decode_prefix::<Der, Value>(&der).err(),
            options.decode_into::<Der, _>(&mut [false], &der).err(),
            options.decode_bytes::<Der, Value>(&shared).err(),
            options.decode_buf::<Der, Value>(&der[..]).err(),
            options.decode_reader::<Der, Value>(&der[..]).err().map(inner),
            in_arena.decode::<Der, Value>(&der).err(),
            in_arena.decode_prefix::<Der, Value>(&der).err(),
            in_arena.decode_into::<Der, _>(&mut [false], &der).err(),
            in_arena.decode_bytes::<Der, Value>(&shared).err(),
        ];
        assert_eq!(errors.map(|error| error.map(|error| error.kind())), [expected; 16]);
    }
}

#[test]
fn every_call_of_an_arena_puts_lists_in_it() {
    let (input, arena) = (Bytes::from(unhex("3008 30030101ff 0401aa")), bumpalo::Bump::new());
    let in_arena = Options::new().in_arena(&arena);
    let (flags, body): (&[bool], Bytes) = in_arena.decode_bytes::<Der, _>(&input).unwrap();
    assert_eq!((flags, body.as_ptr()), (&[true][..], input[9..].as_ptr()));
    assert_eq!(in_arena.decode_prefix::<Der, _>(&input[2..]), Ok((flags, &input[7..])));
    let mut reused: &[bool] = &[false; 2];
    in_arena.decode_into::<Der, _>(&mut reused, &input[2..7]).unwrap();
    assert_eq!(reused, flags);
}
