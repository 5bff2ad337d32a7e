//! The schema's comments as documentation that stays text.

use crate::model::Type;

/// Control characters, and those that reorder text, which rustc refuses in a comment.
fn is_hidden(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Keeps Markdown from seeing links, HTML, lists or code (which would be run as a test).
fn escape(line: &str) -> String {
    let line: String = line.chars().filter(|&c| !is_hidden(c)).collect();
    let line = line.trim();
    let marker = line.find(|c: char| !c.is_ascii_digit());
    let mut escaped = String::new();
    for (at, c) in line.char_indices() {
        let opens_block = Some(at) == marker
            && if at == 0 {
                "#+-=".contains(c)
            } else {
                ".)".contains(c) && line[at + 1..].starts_with(' ')
            };
        if opens_block || "\\`*_[]<>|~&".contains(c) || line[at..].starts_with("://") {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

pub(super) fn line(text: &str) -> String {
    format!("#[doc = {:?}]", format!(" {text}").trim_end())
}

pub(super) fn comments(lines: &[String]) -> String {
    lines.iter().map(|text| line(&escape(text))).collect()
}

/// The comments, then a paragraph for each note on `ty` and on what it is a list of.
pub(super) fn of(lines: &[String], ty: &Type) -> String {
    let mut docs = comments(lines);
    let mut notes = Vec::new();
    let mut add = |layer: &Type| {
        notes.extend(layer.notes.iter().map(|note| note.text.clone()));
        notes.extend(
            layer.why_encoded.map(|why| format!("the open type stays encoded, since {why}")),
        );
    };
    if ty.kind.members().is_none() && !matches!(ty.kind, crate::model::Kind::Table(_)) {
        ty.visit(&mut add);
    } else {
        add(ty);
    }
    for note in notes {
        if !docs.is_empty() {
            docs += &line("");
        }
        let text: String = note.chars().filter(|&c| !is_hidden(c)).collect();
        docs += &line(&format!("Note: {text}."));
    }
    docs
}
