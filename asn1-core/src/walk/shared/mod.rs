//! The compact strategy: walks that call steps which all types share.
//!
//! Three things make it small. Rules without tags need no table, only a type's head. The steps do
//! not depend on the member's type. And a failure is sticky: the step records it, and the walk goes
//! on. A type that is *total* can give a value even then, so its walk has no early return, no
//! `Result` to take apart, and no code to drop what it has read; see [`total`].

pub mod choice;
pub mod leaf;
mod place;
mod read;
pub mod total;
mod value;
mod write;

pub(super) use place::{Code, Place};
pub(super) use read::{
    begin, end, pause, read_member, read_member_into, read_rest, rest, skip_rest,
};
pub use value::{checked, gather, read, read_into, write};
pub(super) use write::{close, flush, open, write_member, write_rest};
