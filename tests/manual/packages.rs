//! The published packages need nothing from outside their folders. `.ci/outside` uses them.

use std::path::{Path, PathBuf};

use crate::{prose, read};

const PACKAGES: [&str; 4] = ["asn1-core", "asn1-derive", "asn1-pkix", "asn1-schema"];

fn files(path: PathBuf) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

#[test]
fn a_package_has_a_readme_without_links_into_the_repository() {
    for package in PACKAGES {
        let text = prose(&Path::new(package).join("README.md"));
        let is_outside = |link: &str| link.starts_with("https://") || link.starts_with('#');
        assert!(text.split("](").skip(1).all(is_outside), "{package}");
    }
}

#[test]
fn no_source_of_a_package_names_a_file_outside_it() {
    for package in PACKAGES {
        let sources = files(package.into()).into_iter();
        for source in sources.filter(|file| file.extension() == Some("rs".as_ref())) {
            let folders_above = source.components().count() - 2;
            for line in read(&source).lines() {
                // A path that is opened at run time starts at the root of the package.
                let is_included = line.contains("include") || line.contains("#[path");
                let most = if is_included { folders_above } else { 0 };
                assert!(!line.contains(&"../".repeat(most + 1)), "{source:?}: {line}");
            }
        }
    }
}
