//! Formats a module.

use std::collections::{BTreeMap, BTreeSet};

use super::docs;
use crate::diagnostic::Error;

/// prettyplease spaces the inside of an attribute token by token (`0..= 7`), so ours pass through
/// it as doc comments that start with this character. Real ones never hold it.
const VERBATIM: char = '\u{1}';
const WIDTH: usize = 90;

/// `#[asn1(..)]`, on several lines if it is long; nothing if there is nothing to say.
pub(super) fn attribute(parts: &[String]) -> String {
    let mut lines = Vec::<String>::new();
    for part in parts {
        match lines.last_mut() {
            Some(line) if line.len() + part.len() < WIDTH - 20 => *line += &format!(", {part}"),
            _ => lines.push(part.clone()),
        }
    }
    lines
        .iter()
        .map(|line| format!("#[doc = {:?}]", format!("{VERBATIM}#[asn1({line})]")))
        .collect()
}

/// `item` as it is laid out inside a module.
fn indented(item: &str) -> Result<String, Error> {
    let file = syn::parse_file(&format!("mod m {{ {item} }}")).map_err(|cause| {
        Error::plain(format!("a fault in asn1-schema: it wrote invalid Rust ({cause}): {item}"))
    })?;
    let text = prettyplease::unparse(&file).replace(&format!("///{VERBATIM}"), "");
    Ok(text.trim_start_matches("mod m {\n").strip_suffix("}\n").unwrap_or_default().to_owned())
}

pub(super) fn module(
    name: &str,
    comments: &[String],
    imports: &BTreeMap<&str, BTreeSet<String>>,
    items: &[String],
) -> Result<String, Error> {
    let mut code = String::from("\n");
    if !comments.is_empty() {
        let documented = indented(&format!("{} struct M;", docs::comments(comments)))?;
        code.extend(
            documented
                .lines()
                .filter(|line| line.contains("///"))
                .map(|line| format!("{}\n", line.trim_start())),
        );
    }
    code += &format!(
        "#[allow(dead_code, missing_docs, clippy::all, clippy::pedantic)]\npub mod {name} {{\n"
    );
    // By `alloc`, so that the same file serves with and without `std`.
    let mut header = String::from(if imports.keys().any(|path| path.starts_with("alloc")) {
        "extern crate alloc;"
    } else {
        ""
    });
    for (path, names) in imports.iter().filter(|(_, names)| !names.is_empty()) {
        header += &format!(
            "use {path}::{{{}}};",
            Vec::from_iter(names.iter().map(String::as_str)).join(",")
        );
    }
    let items = std::iter::once(&header).filter(|header| !header.is_empty()).chain(items);
    code += &items.map(|item| indented(item)).collect::<Result<Vec<_>, _>>()?.join("\n");
    Ok(code + "}\n")
}
