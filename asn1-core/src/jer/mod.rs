//! JER (X.697), without encoding instructions. `jiter` reads and writes the JSON itself.

mod buffers;
mod encoded;
mod object;
mod parser;
mod reader;
mod real;
mod tokens;
mod writer;

pub use reader::Reader;
pub use writer::Writer;

use crate::spec::{Charset, Constraints};

/// X.697 24.2: the size of a BIT STRING that is sent as bare hex digits.
fn fixed_size(c: &Constraints<'_>) -> Option<usize> {
    c.has_fixed_size().then(|| usize::try_from(c.min).ok()).flatten()
}

/// X.697 25 and 38.2: whether a string is sent as the hex digits of its octets.
fn is_hex(charset: Charset) -> bool {
    charset == Charset::Octets || charset.is_legacy()
}
