//! The tokio codec.

use std::io;

use asn1_core::stream::{Framing, Prefix};
use asn1_core::{Der, ErrorKind};
use asn1_core_suite::unhex;
use bytes::{Bytes, BytesMut};
use futures_util::StreamExt;
use tokio_util::codec::{Decoder, Encoder, FramedRead};

#[test]
fn bytes_fields_share_the_read_buffer() {
    let mut input = BytesMut::from(&unhex("08 3006 020101 0401ab")[..]);
    let place = input[8..].as_ptr();
    let mut codec = Framing::<Der>::new().prefix(Prefix::U8).codec::<(u8, Bytes)>();
    let (_, field) = codec.decode(&mut input).unwrap().unwrap().unwrap();
    assert_eq!((&field[..], field.as_ptr()), (&[0xab][..], place));
}

#[tokio::test]
async fn a_framed_stream_goes_on_after_a_bad_frame_and_fails_at_a_cut_one() {
    let bytes = unhex("0101ff 020109 0201");
    let mut framed = FramedRead::new(&bytes[..], Framing::<Der>::new().codec::<u8>());
    assert_eq!(framed.next().await.unwrap().unwrap().unwrap_err().kind(), ErrorKind::UnexpectedTag);
    assert_eq!(framed.next().await.unwrap().unwrap().unwrap(), 9);
    let error = framed.next().await.unwrap().unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::UnexpectedEof);
    assert_eq!(
        error.to_string(),
        "message 2 (from byte 6 of the stream): the stream ends inside the message at byte 2"
    );
    assert!(framed.next().await.is_none());
}

#[test]
fn a_message_that_is_refused_leaves_the_output_as_it_was() {
    let mut codec = Framing::<Der>::new().prefix(Prefix::U16Le).max_len(4).codec::<()>();
    let mut output = BytesMut::new();
    codec.encode(7, &mut output).unwrap();
    assert_eq!(codec.encode("abc", &mut output).unwrap_err().kind(), io::ErrorKind::InvalidData);
    codec.encode("ab", &mut output).unwrap();
    assert_eq!(output, unhex("0300 020107 0400 0c026162"));
}
