//! A schema for the interpreter, as a constant in Rust source.

use asn1_core::dynamic::Schema;

const WIDTH: usize = 92;

pub(crate) fn blob(schema: &Schema) -> String {
    let mut code = super::HEADER.to_owned()
        + "\n/// The blob for `asn1_core::dynamic::Schema::from_bytes`.\npub static SCHEMA: &[u8] = b\"";
    let mut column = WIDTH;
    for octet in schema.to_bytes() {
        if column >= WIDTH {
            code += "\\\n    ";
            column = 0;
        }
        // A space at the start of a line would be skipped with the indentation.
        let escaped =
            if octet == b' ' { "\\x20".to_owned() } else { octet.escape_ascii().to_string() };
        column += escaped.len();
        code += &escaped;
    }
    code + "\";\n"
}
