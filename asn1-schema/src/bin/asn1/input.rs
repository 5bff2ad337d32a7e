//! Reads the message that a subcommand works on.

use std::io::{self, Read};
use std::path::Path;

use crate::Failure;

/// The bytes of `file`, or of standard input without one or with `-`.
pub fn read(file: Option<&Path>, hex: bool) -> Result<Vec<u8>, Failure> {
    let file = file.filter(|path| path.as_os_str() != "-");
    let name = file.map_or("standard input".into(), |path| format!("{path:?}"));
    let mut bytes = Vec::new();
    let read = match file {
        Some(path) => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
        None => io::stdin().read_to_end(&mut bytes),
    };
    read.map_err(|cause| Failure::Input(format!("cannot read {name}: {cause}")))?;
    if hex {
        unhex(&bytes).map_err(|cause| Failure::Input(format!("{name} is not hex: {cause}")))
    } else {
        Ok(bytes)
    }
}

/// Pairs of digits in either case, with any white space around them.
fn unhex(text: &[u8]) -> Result<Vec<u8>, String> {
    let digits =
        text.iter().enumerate().filter(|(_, c)| !c.is_ascii_whitespace()).map(|(at, c)| {
            char::from(*c)
                .to_digit(16)
                .ok_or_else(|| format!("`{}` at byte {at}", c.escape_ascii()))
        });
    let digits = digits.collect::<Result<Vec<_>, _>>()?;
    if digits.len() % 2 == 1 {
        return Err("it has an odd number of digits".to_owned());
    }
    Ok(digits.chunks(2).map(|pair| (pair[0] << 4 | pair[1]) as u8).collect())
}
