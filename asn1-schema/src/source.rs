//! Schema files as text, and places in them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Error, Severity, SourceLine};
use crate::text::Text;

/// Far above any published schema, and well within the 32 bits of a [`Span`].
const MAX_FILE_BYTES: u64 = 64 << 20;

/// A stretch of one file, in bytes of its decoded text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Span {
    pub file: u32,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end.max(self.start), ..self }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct File {
    name: String,
    pub text: String,
    /// See [`Text::guess`].
    pub guess: Option<&'static str>,
    line_starts: Vec<usize>,
}

/// The text of the modules that make up one schema.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    pub(crate) files: Vec<File>,
    /// Of the files that were read, without links.
    pub(crate) paths: Vec<PathBuf>,
}

impl Sources {
    /// No files yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, or every `.asn` and `.asn1` file in a folder and the folders below it.
    pub fn add_path(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        let mut found = Vec::new();
        if path.is_dir() {
            schemas_in(path, &mut found)?;
            if found.is_empty() {
                return Err(Error::plain(format!(
                    "{} holds no .asn or .asn1 file",
                    path.display()
                )));
            }
        } else {
            found.push(path.to_owned());
        }
        for file in found {
            let real = fs::canonicalize(&file).unwrap_or_else(|_| file.clone());
            if !self.paths.contains(&real) {
                self.add_bytes(&file.display().to_string(), &read(&file)?);
                self.paths.push(real);
            }
        }
        Ok(())
    }

    /// Adds the contents of a file in any encoding of [`Text::decode`]. Errors call it `name`.
    pub fn add_bytes(&mut self, name: &str, bytes: &[u8]) {
        let Text { characters: text, guess } = Text::decode(bytes);
        let breaks = text.match_indices('\n').map(|(at, _)| at + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.files.push(File { name: name.to_owned(), text, guess, line_starts });
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        let text = self.files.get(span.file as usize).map_or("", |file| &file.text);
        text.get(span.start as usize..span.end as usize).unwrap_or("")
    }

    pub(crate) fn diagnostic(&self, severity: Severity, span: Span, message: String) -> Diagnostic {
        let file = &self.files[span.file as usize];
        let start = span.start as usize;
        let line = file.line_starts.partition_point(|&at| at <= start);
        let line_start = file.line_starts[line - 1];
        let text = file.text[line_start..].split('\n').next().unwrap_or_default();
        let place = SourceLine {
            file: file.name.clone(),
            line,
            text: text.to_owned(),
            marked: start - line_start..(span.end as usize - line_start).min(text.len()),
        };
        Diagnostic { severity, message, place: Some(place) }
    }
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::plain(format!("cannot read {}: {cause}", path.display()))
}

fn read(path: &Path) -> Result<Vec<u8>, Error> {
    use std::io::Read;
    let mut bytes = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| unreadable(path, cause))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(unreadable(path, "it is larger than 64 MiB"));
    }
    Ok(bytes)
}

fn schemas_in(folder: &Path, found: &mut Vec<PathBuf>) -> Result<(), Error> {
    let mut entries = fs::read_dir(folder)
        .and_then(Iterator::collect::<Result<Vec<_>, _>>)
        .map_err(|cause| unreadable(folder, cause))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let path = entry.path();
        // Editors and archivers leave hidden twins such as `._Module.asn`.
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        // `file_type` does not follow links, so a link to a parent folder is no loop.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            schemas_in(&path, found)?;
        } else if path
            .extension()
            .is_some_and(|end| end.eq_ignore_ascii_case("asn") || end.eq_ignore_ascii_case("asn1"))
        {
            found.push(path);
        }
    }
    Ok(())
}
