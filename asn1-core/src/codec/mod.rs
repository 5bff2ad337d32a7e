//! What the walks and the back ends share: the traits between them, and the state of a call.

mod attempt;
mod call;
pub(crate) mod checks;
pub(crate) mod contained;
mod context;
mod decoder;
#[cfg(feature = "xer")]
mod element;
mod encoder;
#[cfg(feature = "alloc")]
pub(crate) mod exact_real;
mod extent;
mod kept;
mod output;
pub(crate) mod predefined;
pub(crate) mod progress;
mod raw_contents;
pub(crate) mod real;
#[cfg(feature = "_text")]
pub(crate) mod real_text;
mod rules;
pub(crate) mod run;
mod sort;
mod suspended;
mod trial;

pub use attempt::{Attempt, Checkpoint};
pub use call::{Call, Fail, Step};
pub(crate) use call::{TERSE, Unpadded, seldom};
pub use contained::Shortfall;
pub use context::{Context, Input, contents_of, input_of};
pub use decoder::{Decoder, Erased, Estimate, Picked, Take, Visit, erased};
#[cfg(feature = "xer")]
pub use element::Element;
pub use encoder::{Encoder, Presence};
pub use extent::{Extent, Piece, greater};
pub use kept::{Additions, Alternative, Raw, Remainder};
pub use output::Output;
pub use progress::Bookmark;
#[cfg(feature = "std")]
pub use progress::Progress;
pub use raw_contents::{Contents, RawContents, Sink};
pub use rules::{Backend, RuleId, Slot, Time};
pub use sort::sort;
pub use suspended::{ListPlace, Suspended};
#[cfg(feature = "dynamic")]
pub use trial::NO_TYPE_FITS;
pub use trial::sole_type;
