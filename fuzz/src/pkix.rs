//! The types of asn1-pkix. An input is a byte that picks the kind, and its encoding or text.

#[path = "../../asn1-pkix/tests/pkix/exercise.rs"]
mod exercise;
#[path = "../../asn1-pkix/tests/pkix/samples.rs"]
mod samples;

pub fn check(data: &[u8]) {
    let Some((&kind, bytes)) = data.split_first() else { return };
    let Some((_, exercise)) = exercise::KINDS.get(usize::from(kind)) else { return };
    if let Ok(written) = exercise(bytes) {
        assert_eq!(exercise(&written).unwrap(), written);
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    (0..).zip(samples::all().unwrap()).map(|(kind, bytes)| [vec![kind], bytes].concat()).collect()
}
