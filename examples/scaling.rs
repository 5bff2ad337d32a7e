//! Shows how time and memory grow when a message is ten times as large.
//!
//! `cargo run --release --example scaling`

#[allow(dead_code)]
#[path = "../tests/memory/counting.rs"]
mod counting;

use std::hint::black_box;
use std::time::{Duration, Instant};

use asn1_core::{
    Aper, Asn1Decode, Asn1Encode, Ber, Cer, Coer, DecodeOwned, Der, Integer, Oer, Rules, Uper,
};
use asn1_pkix::x509::{CrlReason, Extension, RevokedCertificate, Time};

#[derive(Asn1Encode, Asn1Decode)]
#[asn1(set_of)]
struct Set(Vec<Vec<u8>>);

/// Each level has a length of its own, in PER and OER too.
#[derive(Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
enum Nest {
    Payload(Vec<u8>),
    #[asn1(extension)]
    Deeper(Box<Nest>),
}

fn numbers(len: usize) -> Vec<u32> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..len).map(|_| rng.u32(..) >> rng.u32(..32)).collect()
}

fn set(len: usize) -> Set {
    let element = |number: u32| number.to_le_bytes()[..1 + number as usize % 4].to_vec();
    Set(numbers(len).into_iter().map(element).collect())
}

fn nest(len: usize) -> Nest {
    (0..30).fold(Nest::Payload(vec![7; len]), |inner, _| Nest::Deeper(inner.into()))
}

fn unaligned(len: usize) -> (bool, Vec<u8>) {
    (true, vec![7; len])
}

fn revoked(len: usize) -> Vec<RevokedCertificate<'static>> {
    let reason = [Extension::new(&CrlReason::KeyCompromise).unwrap()].into();
    let entry = |number: u32| {
        let serial = Box::leak(Box::new(Integer::from(u64::from(number) << 32)));
        let date = Time::from_unix(number.into()).unwrap();
        RevokedCertificate::new(serial.borrowed(), date).with_extensions(&reason).unwrap()
    };
    numbers(len).into_iter().map(entry).collect()
}

/// Decodes a message that is within the limits, and drops the value.
type Decode = fn(&[u8]);

fn owned<R: Rules, T: DecodeOwned>(bytes: &[u8]) {
    black_box(T::decode::<R>(bytes).unwrap());
}

fn entries(der: &[u8]) {
    black_box(Vec::<RevokedCertificate>::decode::<Der>(der).unwrap());
}

fn milliseconds<T>(mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed()
    };
    (0..5).map(once).min().unwrap_or(Duration::ZERO).as_secs_f64() * 1e3
}

/// Milliseconds to encode and to decode, and the megabytes that decoding allocates. The encoder's
/// slice has `spare` times the message to spare.
fn measure<R: Rules, T: Asn1Encode>(value: &T, spare: usize, decode: Decode) -> [f64; 3] {
    let bytes = value.encode::<R>().expect("the value is valid");
    let mut room = vec![0; (1 + spare) * bytes.len()];
    let decode = || decode(&bytes);
    [
        milliseconds(|| value.encode_to_slice::<R>(&mut room).expect("it fits")),
        milliseconds(decode),
        counting::allocated(decode).0 as f64 / 1e6,
    ]
}

fn row<R: Rules, T: Asn1Encode + DecodeOwned>(title: &str, make: fn(usize) -> T, len: usize) {
    row_with::<R, T>(title, make, len, 8, owned::<R, T>);
}

fn row_with<R: Rules, T: Asn1Encode>(
    title: &str,
    make: fn(usize) -> T,
    len: usize,
    spare: usize,
    decode: Decode,
) {
    let [small, large] = [len / 10, len].map(|len| measure::<R, T>(&make(len), spare, decode));
    let cell = |index: usize| format!("{:.1} (×{:.1})", large[index], large[index] / small[index]);
    println!("| {title} | {} | {} | {} | {} |", R::NAME, cell(0), cell(1), cell(2));
}

fn main() {
    const MILLION: usize = 1_000_000;
    println!(
        "| Message | Rules | Encode, ms | Decode, ms | Allocated, MB |\n|---|---|--:|--:|--:|"
    );
    row::<Der, _>("list of a million integers", numbers, MILLION);
    row::<Uper, _>("the same, in fragments", numbers, MILLION);
    row::<Oer, _>("the same", numbers, MILLION);
    row::<Der, _>("SET OF 100,000 short strings", set, MILLION / 10);
    row::<Coer, _>("the same", set, MILLION / 10);
    row_with::<Der, _>("the same, no room to spare", set, MILLION / 10, 0, owned::<Der, Set>);
    row_with::<Coer, _>("2,000 of them, no room to spare", set, 2000, 0, owned::<Coer, Set>);
    row::<Ber, _>("10 MB, 30 levels deep", nest, 10 * MILLION);
    row::<Cer, _>("the same", nest, 10 * MILLION);
    row::<Aper, _>("the same", nest, 10 * MILLION);
    row::<Oer, _>("the same", nest, 10 * MILLION);
    row::<Uper, _>("10 MB, unaligned, in fragments", unaligned, 10 * MILLION);
    row_with::<Der, _>("a million entries of a CRL", revoked, MILLION, 8, entries);
}
