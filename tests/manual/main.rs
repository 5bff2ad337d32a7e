//! The README and the pages under `docs` hold together. `support/manual.rs` runs their code.

#[cfg(unix)]
mod command;
mod packages;

use std::fs::read_to_string;
use std::path::{Path, PathBuf};

fn read(path: impl AsRef<Path>) -> String {
    read_to_string(&path).unwrap_or_else(|error| panic!("{:?}: {error}", path.as_ref()))
}

/// The file names under `docs`.
fn pages() -> Vec<String> {
    let files = std::fs::read_dir("docs").unwrap();
    let names = files.map(|file| file.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".md")).collect()
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    read(page).split("```").step_by(2).collect()
}

fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|c| c.is_alphanumeric() || "-_".contains(*c)).collect()
}

#[test]
fn the_readme_links_every_page() {
    let readme = read("README.md");
    for page in pages() {
        assert!(readme.contains(&format!("(docs/{page})")), "{page}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let paths = pages().into_iter().map(|page| Path::new("docs").join(page));
    let mut broken = Vec::new();
    for page in paths.chain(["README.md", "CHANGELOG.md"].map(PathBuf::from)) {
        let text = prose(&page);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let is_it = |line: &str| line.starts_with('#') && anchor(line) == heading;
            if !(target.exists() && (heading.is_empty() || prose(&target).lines().any(is_it))) {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_rust_of_every_page_is_a_doctest() {
    let includer = read("tests/support/manual.rs");
    for page in pages().into_iter().map(|page| format!("docs/{page}")) {
        let text = read(&page);
        assert!(!text.contains("```rust") || includer.contains(&page), "{page} is not included");
        let is_ignored = |line: &str| line.starts_with("```") && line.contains("ignore");
        assert!(!text.lines().any(is_ignored), "{page} has code that is not compiled");
    }
}

#[test]
fn every_attribute_has_an_example() {
    let source = read("asn1-derive/src/attr/mod.rs");
    let fields = source.split_once("pub struct Attrs {").unwrap().1.split_once('}').unwrap().0;
    let names = fields.lines().filter_map(|line| line.trim().strip_prefix("pub ")?.split_once(':'));
    let page = read("docs/attributes.md");
    let uses = page.lines().filter_map(|line| Some(line.split_once("#[asn1(")?.1));
    let words: Vec<_> = uses.flat_map(|line| line.split([' ', ',', '(', ')'])).collect();
    // `runtime` is spelt `crate`, and `written` is not an attribute.
    let missing: Vec<_> =
        names.map(|(name, _)| name).filter(|name| !words.contains(name)).collect();
    assert_eq!(missing, ["runtime", "written"]);
}
