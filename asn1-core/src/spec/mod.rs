//! Constants that describe types: tags, constraints and tables of members.
//!
//! The derive builds them by const evaluation, which is also where the mistakes that a macro
//! cannot see in tokens are caught. Nothing here knows an encoding rule.

mod arrange;
mod charset;
mod component;
mod constraints;
mod detail;
mod flatten;
mod identifiers;
mod interval;
mod items;
mod layout;
mod message;
mod refinement;
mod shape;
mod spelling;
mod table;
mod tag;
mod view;
mod wide;
mod xml;

pub use arrange::{Arranged, arrange};
#[cfg(feature = "dynamic")]
pub use arrange::{MAX_MEMBERS, arrange_members};
pub use charset::Charset;
pub use component::Component;
pub use constraints::{Constraints, Field, Kind};
pub use detail::{Detail, RealForm, Syntax};
pub use flatten::{Piece, Words, arrange_pieces};
pub use identifiers::IdentifierIndex;
pub use interval::{Interval, Union};
pub use items::{Item, Items};
pub use layout::{Layout, Site, Structure};
pub use message::refuse;
pub use refinement::Refinement;
pub use shape::{RustKind, Shape, TypeFlags, key_kind};
pub use spelling::Spelling;
pub use table::{Entry, Form, Head, Member, Members, Role, Summary, Table, Untagged, nth_word};
pub use tag::{Tag, Tags};
pub use view::{Bits, Inspector, Literal, Parts, View};
pub use wide::Wide;
pub use xml::XmlName;
#[cfg(feature = "xer")]
pub use xml::XmlType;
