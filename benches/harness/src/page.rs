//! Puts tables into the manual.

use std::error::Error;
use std::fs;

/// Replaces what stands between `<!-- NAME -->` and the next `<!-- end -->`, for each table.
pub fn rewrite(path: &str, tables: &[(String, String)]) -> Result<(), Box<dyn Error>> {
    let mut page = fs::read_to_string(path)?;
    for (name, markdown) in tables {
        let marker = format!("<!-- {name} -->");
        let start = page.find(&marker).ok_or_else(|| format!("no marker {marker}"))? + marker.len();
        let len = page[start..]
            .find("<!--")
            .filter(|len| page[start + len..].starts_with("<!-- end -->"))
            .ok_or_else(|| format!("no <!-- end --> after {marker}"))?;
        page.replace_range(start..start + len, &format!("\n{markdown}"));
    }
    Ok(fs::write(path, page)?)
}
