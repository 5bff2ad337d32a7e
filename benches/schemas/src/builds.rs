//! How long each library's codec took to build, as `timed-rustc` recorded it.

use std::error::Error;
use std::fs;
use std::path::Path;

const HEAD: &str = "| | asn1-core | rasn | Share of rasn's time | Target |\n|---|--:|--:|--:|--:|";
const TARGET: f64 = 0.5;

/// The second line that the shell's `times` prints is the compiler's user and system time, each
/// like `1m2.5s`.
fn seconds(folder: &Path, name: &str) -> Result<f64, Box<dyn Error>> {
    let path = folder.join(format!("deps/{name}.cpu"));
    let text = fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()))?;
    let line = text.lines().nth(1).unwrap_or_default();
    let numbers = line.split(['m', 's', ' ']).filter_map(|word| word.parse().ok());
    match numbers.collect::<Vec<f64>>()[..] {
        [a, b, c, d] => Ok((a + c) * 60.0 + b + d),
        _ => Err(format!("{}: expected two times", path.display()).into()),
    }
}

pub fn table(folder: &Path) -> Result<Option<(&'static str, String)>, Box<dyn Error>> {
    // With LTO most of the work is done when linking.
    if !cfg!(feature = "h245") || !folder.ends_with("release") {
        return Ok(None);
    }
    let (ours, rasn) = (seconds(folder, "h245_owned")?, seconds(folder, "h245_rasn")?);
    let share = ours / rasn;
    let missed = if share > TARGET { " (missed)" } else { "" };
    let row = format!("| H.245 | {ours:.0} s | {rasn:.0} s | {share:.2}{missed} | {TARGET} |");
    Ok(Some(("builds", format!("{HEAD}\n{row}\n"))))
}
