//! What ends an element of XML.

/// An element that has begun: where its name is in the message, and how long that is.
#[derive(Clone, Copy, Default)]
pub struct Element {
    pub name: usize,
    pub len: usize,
}

impl Element {
    /// Stands where a value has no element of its own.
    pub const NONE: Self = Self { name: 0, len: 0 };
}
