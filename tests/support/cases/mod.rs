//! The table in `tests/cases`: its rows, its types as a person would derive them, and the Rust
//! value that each row stands for.

mod large;
mod rows;
mod tagged;
mod types;
mod values;

pub use large::*;
pub use rows::{Expect, Row, rows};
pub use tagged::*;
pub use types::*;
pub use values::{Visitor, type_name, visit};
