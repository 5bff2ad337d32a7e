//! Bytes as tests write them.

/// Lower-case hex, without separators.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The bytes of hex runs that spaces or `+` separate. `ab*3` is `ababab`, and `-` is nothing.
///
/// # Panics
///
/// If `text` is anything else.
pub fn unhex(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for run in text.split(|c: char| c == '+' || c.is_whitespace()).filter(|run| *run != "-") {
        let (digits, count) = run.split_once('*').unwrap_or((run, "1"));
        let octet = |at| u8::from_str_radix(&digits[at..at + 2], 16).expect("two hex digits");
        let once: Vec<u8> = (0..digits.len()).step_by(2).map(octet).collect();
        bytes.extend(once.repeat(count.parse().expect("a count")));
    }
    bytes
}
