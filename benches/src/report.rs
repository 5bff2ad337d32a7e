//! Prints tables, and puts them into the manual.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use thousands::Separable;

/// The manual's page of speeds and build costs.
pub const BENCHMARKS: &str = "benchmarks.md";
/// The manual's page of whole programs.
pub const STRATEGIES: &str = "strategies.md";

/// Where results go.
pub struct Report {
    /// The manual's folder, if it is to be written.
    docs: Option<PathBuf>,
    comparison: Vec<Vec<String>>,
}

impl Report {
    pub fn new(docs: Option<PathBuf>) -> Self {
        Self { docs, comparison: Vec::new() }
    }

    /// Prints a table. In the page, it replaces what stands between `<!-- NAME -->` and `<!-- end -->`.
    pub fn table(&self, page: &str, name: &str, table: &str) -> Result<()> {
        println!("{name}\n\n{table}");
        let Some(path) = self.docs.as_ref().map(|docs| docs.join(page)) else { return Ok(()) };
        let rewrite = || Ok(fs::write(&path, replace(&fs::read_to_string(&path)?, name, table)?)?);
        rewrite().map_err(|error: anyhow::Error| error.context(path.display().to_string()))
    }

    /// Whether the manual is being written.
    pub fn writes(&self) -> bool {
        self.docs.is_some()
    }

    /// Replaces a chart of the manual.
    pub fn chart(&self, file: &str, svg: &str) -> Result<()> {
        let Some(path) = self.docs.as_ref().map(|docs| docs.join(file)) else { return Ok(()) };
        fs::write(&path, svg).with_context(|| path.display().to_string())
    }

    /// Notes a figure of each checkout, for [`Report::print_comparison`].
    pub fn compare(&mut self, name: &str, figures: impl IntoIterator<Item = f64>) {
        if let [this, other] = figures.into_iter().collect::<Vec<_>>()[..] {
            let ratio = format!("{:.3}", this / other);
            self.comparison.push(vec![name.into(), figure(this), figure(other), ratio]);
        }
    }

    /// Prints each figure beside that of the other checkout, if there is one.
    pub fn print_comparison(&self) {
        if !self.comparison.is_empty() {
            let head = ["", "Measured", "Against", "Measured ÷ against"];
            println!("{}", markdown(&head, &self.comparison));
        }
    }
}

/// A table whose columns, but for the first, are aligned to the right.
pub fn markdown(head: &[&str], rows: &[Vec<String>]) -> String {
    let rows: String = rows.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect();
    format!("| {} |\n|---|{}\n{rows}", head.join(" | "), "--:|".repeat(head.len() - 1))
}

/// A time or a size, with a decimal if it is small.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0)).separate_with_commas()
}

/// How many times faster.
pub fn ratio(value: f64) -> String {
    format!("{value:.*}", if value < 10.0 { 2 } else { 1 })
}

/// The figures of encoding and decoding, or of decoding alone.
pub fn pair(values: [Option<f64>; 2], show: fn(f64) -> String) -> String {
    values.into_iter().flatten().map(show).collect::<Vec<_>>().join(" / ")
}

fn replace(page: &str, name: &str, table: &str) -> Result<String> {
    let marker = format!("<!-- {name} -->");
    let (before, rest) = page.split_once(&marker).with_context(|| format!("no marker {marker}"))?;
    let after = rest.find("<!--").map(|at| &rest[at..]).filter(|it| it.starts_with("<!-- end -->"));
    let after = after.with_context(|| format!("no <!-- end --> after {marker}"))?;
    Ok(format!("{before}{marker}\n\n{table}\n{after}"))
}

#[cfg(test)]
mod tests {
    use super::replace;

    #[test]
    fn only_the_named_table_is_replaced() {
        let page = "Text\n<!-- a -->\nold\n<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n";
        let new = "Text\n<!-- a -->\n\nnew\n\n<!-- end -->\n<!-- b -->\nkept\n<!-- end -->\n";
        assert_eq!(replace(page, "a", "new\n").unwrap(), new);
    }

    #[test]
    fn a_table_without_both_its_markers_is_refused() {
        let page = "<!-- a -->\nText\n<!-- b -->\n<!-- end -->\n";
        let error = |name| replace(page, name, "").unwrap_err().to_string();
        assert_eq!(error("a"), "no <!-- end --> after <!-- a -->");
        assert_eq!(error("c"), "no marker <!-- c -->");
    }
}
