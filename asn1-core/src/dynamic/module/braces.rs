//! Lays out a list in braces.

use alloc::{format, string::String};

const WIDTH: usize = 100;

/// `{ a, b }`: on one line if that is short, and otherwise an item a line.
pub(super) fn braces(items: &[String], level: usize, short: bool) -> String {
    if items.is_empty() {
        return "{}".into();
    }
    let line = format!("{{ {} }}", items.join(", "));
    if short && line.len() + 4 * level <= WIDTH * 2 / 3 {
        return line;
    }
    let indent = "    ".repeat(level);
    format!("{{\n{indent}    {}\n{indent}}}", items.join(&format!(",\n{indent}    ")))
}
