//! The names of the first arcs.

/// The arcs that may be named without their number (X.660 annexes A to C).
pub fn well_known_arc(before: &[u128], name: &str) -> Option<u128> {
    Some(match (before, name) {
        ([], "itu-t" | "ccitt" | "itu-r") | ([0], "recommendation") | ([1], "standard") => 0,
        ([], "iso") | ([0], "question") | ([1], "registration-authority") => 1,
        ([], "joint-iso-itu-t" | "joint-iso-ccitt")
        | ([0], "administration")
        | ([1], "member-body") => 2,
        ([0], "network-operator") | ([1], "identified-organization") => 3,
        ([0], "identified-organization") => 4,
        ([0, 0], letter) if matches!(letter.as_bytes(), [b'a'..=b'z']) => {
            u128::from(letter.as_bytes()[0] - b'a') + 1
        }
        _ => return None,
    })
}
