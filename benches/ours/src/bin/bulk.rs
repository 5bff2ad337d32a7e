//! Long lists and strings, decoded into a reused value.

use asn1_core::{Asn1Decode, Asn1Encode, Der, Oer, Rules, Uper};
use harness::{Codec, Messages};

#[derive(Default, Asn1Encode, Asn1Decode)]
struct List<T>(Vec<T>);

#[derive(Default, Asn1Encode, Asn1Decode)]
struct TenBits(#[asn1(each(range = 1..=1000))] Vec<u16>);

#[derive(Default, Asn1Encode, Asn1Decode)]
struct ShiftedOctets(bool, Vec<u8>);

#[derive(Default, Asn1Encode, Asn1Decode)]
struct Ia5(#[asn1(string = ia5)] String);

#[derive(Default, Asn1Encode, Asn1Decode)]
struct Printable(#[asn1(string = printable)] String);

fn reused<R: Rules, T>(messages: Messages) -> Codec
where
    T: Default + Asn1Encode + Asn1Decode<'static> + 'static,
{
    let decode_into = |value: &mut T, bytes| value.decode_into::<R>(bytes);
    let decode = move |bytes| {
        let mut value = T::default();
        decode_into(&mut value, bytes).map(|()| value)
    };
    let encode = |value: &T, out: &mut Vec<u8>| value.encode_to::<R>(out);
    let reusing = Codec::reusing(messages, T::default(), decode_into, encode);
    Codec { decode: reusing.decode, ..Codec::new(messages, decode, encode) }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = harness::Worker::default();
    let mut add = |name, prepare| worker.side(&format!("bulk/{name}"), "asn1-core", prepare);
    add("oer-u16", reused::<Oer, List<u16>>);
    add("oer-u32", reused::<Oer, List<u32>>);
    add("oer-bool", reused::<Oer, List<bool>>);
    add("uper-u16", reused::<Uper, List<u16>>);
    add("uper-u32", reused::<Uper, List<u32>>);
    add("uper-ten-bits", reused::<Uper, TenBits>);
    add("uper-bool", reused::<Uper, List<bool>>);
    add("uper-octets", reused::<Uper, ShiftedOctets>);
    add("uper-ia5", reused::<Uper, Ia5>);
    add("uper-printable", reused::<Uper, Printable>);
    add("der-utf8", reused::<Der, String>);
    add("uper-utf8", reused::<Uper, String>);
    add("der-real", reused::<Der, List<f64>>);
    worker.serve()
}
