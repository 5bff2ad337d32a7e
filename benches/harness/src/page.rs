//! Puts tables into the manual.

use std::error::Error;
use std::fs;

/// Replaces what stands between `<!-- NAME PROFILE -->` and the next `<!-- end -->`, for each table.
pub fn rewrite(path: &str, profile: &str, tables: &[(&str, String)]) -> Result<(), Box<dyn Error>> {
    let mut page = fs::read_to_string(path)?;
    for (name, markdown) in tables {
        let marker = format!("<!-- {name} {profile} -->");
        let start = page.find(&marker).ok_or_else(|| format!("no marker {marker}"))? + marker.len();
        let len = page[start..]
            .find("<!--")
            .filter(|len| page[start + len..].starts_with("<!-- end -->"))
            .ok_or_else(|| format!("no <!-- end --> after {marker}"))?;
        let block = match profile {
            "lto" => format!("\n<details><summary>With LTO</summary>\n\n{markdown}\n</details>\n"),
            _ => format!("\n\n{markdown}\n"),
        };
        page.replace_range(start..start + len, &block);
    }
    Ok(fs::write(path, page)?)
}
