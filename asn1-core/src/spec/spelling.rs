//! The ASN.1 identifiers that follow from Rust names, and so need not be in a program.

use core::fmt::{self, Write};

/// A Rust name, which is displayed in lower camel case.
pub struct Spelling<'a>(pub &'a str);

impl Spelling<'_> {
    /// Whether `names`, with a space after each, are ASCII and spell exactly `identifiers`.
    pub const fn gives(names: &str, identifiers: &str) -> bool {
        let (mut names, mut identifiers, mut before) =
            (names.as_bytes(), identifiers.as_bytes(), b' ');
        while let [byte, later @ ..] = names {
            match (spell(before, *byte), identifiers) {
                (None, _) => {}
                (Some(own @ ..0x80), [other, rest @ ..]) if own == *other => identifiers = rest,
                _ => return false,
            }
            (before, names) = (*byte, later);
        }
        identifiers.is_empty()
    }
}

/// What `byte` of a name becomes, after the byte `before`.
const fn spell(before: u8, byte: u8) -> Option<u8> {
    match (before, byte) {
        (_, b'_') => None,
        (b' ', _) => Some(byte.to_ascii_lowercase()),
        (b'_', _) => Some(byte.to_ascii_uppercase()),
        _ => Some(byte),
    }
}

impl fmt::Display for Spelling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before = b' ';
        for byte in self.0.bytes() {
            if let Some(letter) = spell(core::mem::replace(&mut before, byte), byte) {
                f.write_char(letter.into())?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::Spelling;

    #[test]
    fn identifiers_are_left_out_only_if_the_names_spell_them_all() {
        assert!(Spelling::gives("read_only G711Alaw a_1 ", "readOnly g711Alaw a1 "));
        for (names, identifiers) in [
            ("a read_only ", "a read-only "),
            ("a b ", "a b c "),
            ("a b ", "a "),
            ("_a ", "a "),
            ("0 ", "field0 "),
            ("größe ", "größe "),
        ] {
            assert!(!Spelling::gives(names, identifiers), "{names}");
        }
    }
}
