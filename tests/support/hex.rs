//! Bytes as tests write them.

pub use base16ct::lower::encode_string as hex;

/// The bytes of hex runs that spaces or `+` separate. `ab*3` is `ababab`, and `-` is nothing.
///
/// # Panics
///
/// If `text` is anything else.
pub fn unhex(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for run in text.split(|c: char| c == '+' || c.is_whitespace()).filter(|run| *run != "-") {
        let (digits, count) = run.split_once('*').unwrap_or((run, "1"));
        let once = base16ct::mixed::decode_vec(digits).expect("pairs of hex digits");
        bytes.extend(once.repeat(count.parse().expect("a count")));
    }
    bytes
}
