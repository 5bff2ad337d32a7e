//! Errors and warnings, shown with their source line.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

/// More than this in one run are mostly echoes of the first.
const MAX_SHOWN: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SourceLine {
    pub file: String,
    pub line: usize,
    pub text: String,
    pub marked: Range<usize>,
}

/// One error or warning. `Display` shows it with its place and source line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub(crate) severity: Severity,
    pub(crate) message: String,
    pub(crate) place: Option<SourceLine>,
}

impl Diagnostic {
    /// What is wrong, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The file, line and column. Both count from 1, the column in characters.
    pub fn location(&self) -> Option<(&str, usize, usize)> {
        let place = self.place.as_ref()?;
        let column = place.text[..place.marked.start].chars().count() + 1;
        Some((&place.file, place.line, column))
    }

    /// `file:line:column: message`, on one line.
    pub fn brief(&self) -> String {
        printable(&match self.location() {
            Some((file, line, column)) => format!("{file}:{line}:{column}: {}", self.message),
            None => self.message.clone(),
        })
    }
}

/// Masks what would steer a terminal, keeping every byte offset.
fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() && c != '\t' {
            shown.extend(std::iter::repeat_n('?', c.len_utf8()));
        } else {
            shown.push(c);
        }
    }
    shown
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(printable(&self.message)));
        if let Some(place) = &self.place {
            group = group.element(
                Snippet::source(printable(&place.text))
                    .path(printable(&place.file))
                    .line_start(place.line)
                    .annotation(AnnotationKind::Primary.span(place.marked.clone())),
            );
        }
        f.write_str(&Renderer::plain().render(&[group]))
    }
}

/// Everything that stopped an import.
///
/// `Debug` prints the same as `Display`, so that `?` in a build script is readable.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    pub(crate) diagnostics: Vec<Diagnostic>,
    /// A way round them all.
    pub(crate) advice: Option<String>,
}

impl Error {
    pub(crate) fn plain(message: String) -> Self {
        Self::new(vec![Diagnostic { severity: Severity::Error, message, place: None }])
    }

    pub(crate) fn new(diagnostics: Vec<Diagnostic>) -> Self {
        Self { diagnostics, advice: None }
    }

    /// The errors, in the order of the files. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, diagnostic) in self.diagnostics.iter().take(MAX_SHOWN).enumerate() {
            let gap = if index == 0 { "" } else { "\n\n" };
            write!(f, "{gap}{diagnostic}")?;
        }
        if let more @ 1.. = self.diagnostics.len().saturating_sub(MAX_SHOWN) {
            write!(f, "\n\nand {more} more errors")?;
        }
        self.advice.iter().try_for_each(|advice| write!(f, "\n\nhelp: {}", printable(advice)))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}

impl std::error::Error for Error {}

/// "; did you mean ..?" with up to three of `known` that are close to `wanted`, or nothing.
pub(crate) fn suggestion<'a>(wanted: &str, known: impl Iterator<Item = &'a str>) -> String {
    let fold = |name: &str| name.to_lowercase().replace(['-', '_'], "");
    let wanted = fold(wanted);
    let limit = wanted.len().div_ceil(4).min(6);
    let mut near: Vec<_> = known
        .map(|name| (fold(name), name))
        .filter(|(folded, _)| folded.len().abs_diff(wanted.len()) <= limit)
        .map(|(folded, name)| (strsim::osa_distance(&wanted, &folded), name))
        .filter(|&(distance, _)| distance <= limit)
        .collect();
    near.sort_unstable();
    near.dedup();
    let names: Vec<_> = near.iter().take(3).map(|(_, name)| format!("`{name}`")).collect();
    if names.is_empty() { String::new() } else { format!("; did you mean {}?", names.join(" or ")) }
}
