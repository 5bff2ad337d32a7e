//! The kinds of error.

/// What went wrong, for a program to match on.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input ends before the value does. More input may complete it.
    Truncated,
    /// Bytes are left over after the value.
    TrailingData,
    /// A tag is not one that the type allows in that place.
    UnexpectedTag,
    /// The input breaks the encoding rules.
    Malformed,
    /// The input is not the one encoding that canonical rules, such as `Der`, allow.
    NotCanonical,
    /// A field that is neither OPTIONAL nor DEFAULT is absent.
    MissingField,
    /// A member, an element of a Rust set, or a key of a map comes twice.
    Duplicate,
    /// A value, size or character is not one that the ASN.1 type allows.
    Constraint,
    /// The ASN.1 type allows the value, but the Rust type cannot hold it.
    Overflow,
    /// A newer peer sent an alternative or item, and the enum has no `unknown` variant.
    UnknownExtension,
    /// No variant of an open type has this key, and there is no `unknown` variant.
    UnknownKey,
    /// The variant of an open type is not the one that its key selects.
    KeyMismatch,
    /// A `validate` function or a conversion by `via` or `with` refused the value, or a `Secret`
    /// would be stored where it is not wiped.
    Rejected,
    /// A reference cannot point into the input, and there is no arena to copy to.
    CannotBorrow,
    /// Kept bytes are not valid in the rules asked for.
    WrongRules,
    /// The output buffer is too small.
    BufferFull,
    /// A collection of fixed capacity is too small, or the value needs an allocator.
    CollectionFull,
    /// Values nest deeper than [`Options::max_depth`](crate::Options::max_depth).
    DepthLimit,
    /// Nested values use more stack than [`Options::max_stack`](crate::Options::max_stack).
    StackLimit,
    /// The value needs more memory than [`Options::max_memory`](crate::Options::max_memory).
    MemoryLimit,
    /// A message of a stream is longer than [`Framing::max_len`](crate::stream::Framing::max_len),
    /// or than its prefix or a fixed buffer allows.
    LengthLimit,
    /// The source or sink of a stream failed.
    Io,
}
