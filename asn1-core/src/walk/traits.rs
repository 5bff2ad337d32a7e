//! What every type that can be encoded or decoded implements.
//!
//! The provided methods are those of a derived type, and work from its constants and from
//! `__fields`, `__fields_mut` and `__build`. Other types replace them.
//!
//! Names start with underscores because these are supertraits of the public traits, and must not
//! collide with the items of a user's other bounds.

use super::fields::{Fields, FieldsMut, NewFields};
use super::side::{Decoding, Encoding, Side};
use super::strategy::{Strategy, Usage};
use super::{absence, compare, copies, derived, literal};
use crate::allow::Allow;
use crate::codec::{Call, Context, Decoder, Encoder, Fail, Picked, RawContents, Step};
use crate::error::ErrorKind;
use crate::kept::{UnknownAlternative, UnknownItem};
use crate::spec::{
    Constraints, Items, Layout, Literal, Shape, Structure, Table, Tag, TypeFlags, View,
};

/// The constants of a type, and all that is done with a value of it without changing it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no ASN.1 codec",
    note = "derive `Asn1Encode` and `Asn1Decode` for it, or encode it as another type with `via`"
)]
pub trait Described<S: Side> {
    /// The first step of an error's path.
    const __NAME: &'static str = "";
    /// Never depends on the shape of a member that has a tag of its own, or of an element.
    const __SHAPE: Shape;
    const __FLAGS: TypeFlags = TypeFlags::PLAIN;
    /// The type's members, then those of each variant that is a SEQUENCE.
    const __TABLES: &'static [Table] = &[];
    /// The first of them.
    const __TABLE: &'static Table =
        if let [table, ..] = Self::__TABLES { table } else { &Table::EMPTY };
    const __ITEMS: Items<'static> = Items::NONE;
    /// The variant of the type's blank, or 0 if it is no enum. `None` if there is no blank that
    /// costs nothing. It never depends on what a list or a pointer holds.
    const __BLANK: Option<usize> = Self::__TABLE.blank();
    /// The shape as a table needs it.
    const __MEMBER: Shape = Shape { has_blank: Self::__BLANK.is_some(), ..Self::__SHAPE };
    /// The tag inside the type's own explicit one, if it has that.
    const __WRAPS: Option<Tag> = None;
    const __VALIDATED: bool = false;
    /// What the type is, and the types that it holds: see [`Layout`].
    const __STRUCTURE: Structure = Structure::Derived;
    const __PARTS: &'static [Layout] = &[];

    /// Shows `v` the fields of a struct, or the variant of an enum.
    fn __fields<V: Visitor>(&self, v: V) -> V::Output {
        v.variant(usize::MAX)
    }

    /// The item of an ENUMERATED.
    fn __item(&self) -> Picked {
        unreachable!()
    }

    /// The user's `validate`.
    #[inline(always)]
    fn __validate(&self, _call: &Call, _at: usize) -> Step {
        Ok(())
    }

    /// Writes the value. Callers go through `value::write`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write<E: Encoder, M: Strategy>(&self, e: &mut E, u: Usage<'_, M>) -> Step {
        let write = const { copies::writer::<S, Self, E, M>() };
        write(self, e, u.tag, u.c)
    }

    #[inline(always)]
    fn __is_present(&self) -> bool {
        absence::is_present::<S, _>(self)
    }

    /// Called in place of [`Self::__write`] for an absent value that has a key.
    #[inline]
    fn __write_absent<E: Encoder>(&self, e: &mut E) -> Step {
        absence::write_absent::<S, _, _>(self, e)
    }

    /// A value that holds no other.
    #[inline(always)]
    fn __view(&self) -> View<'_> {
        View::Other
    }

    /// Gives `then` the ASN.1 value, to be compared with a DEFAULT.
    #[inline(always)]
    fn __inspect(&self, c: &Constraints<'_>, then: impl FnOnce(View<'_>) -> bool) -> bool {
        if const { Self::__STRUCTURE.is_derived() } {
            compare::inspect_derived::<S, _>(self, c, then)
        } else {
            then(self.__view())
        }
    }

    /// The bytes that a string has allocated and does not use, if that can be told.
    #[inline(always)]
    fn __spare(&self) -> Option<usize> {
        None
    }

    /// An integer of at most 64 bits or a BOOLEAN, if writing that is all that the type does.
    #[inline(always)]
    fn __word(&self) -> Option<u64> {
        super::run::word::<S, _>(self)
    }

    /// For `u8` the identity, by which a generic collection becomes an OCTET STRING.
    #[inline(always)]
    fn __as_octets(_items: &[Self]) -> &[u8]
    where
        Self: Sized,
    {
        &[]
    }
}

/// A type that can be encoded.
pub trait Encode: Described<Encoding> {}

impl<T: Described<Encoding> + ?Sized> Encode for T {}

/// A type that can be decoded.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be decoded from ASN.1",
    note = "derive `Asn1Decode` for it, or decode it as another type with `via`"
)]
pub trait Decode<'de>: Described<Decoding> + Sized {
    /// Whether a new value is made by filling a blank, and not by [`Self::__read`].
    const __IN_PLACE: bool = derived::starts_in_place::<Self>();
    /// Whether the type has no `__fields_mut`, and so is built anew each time.
    const __REBUILT: bool = !Self::__ITEMS.items.is_empty();
    /// Whether the type only passes a value on, and so is not worth a function of its own.
    const __FORWARDS: bool = Self::__STRUCTURE.is_derived();

    /// Whether the contents are known to lie on the heap, so that moving a value copies none.
    const __ON_HEAP: bool = false;

    /// What the attribute `allow` admits in the type, and in each of its variants if any has it.
    const __ALLOW: Allow = Allow::NONE;
    const __ALLOW_IN_VARIANTS: &'static [Allow] = &[];

    /// Shows `v` the fields of a struct, or the variant of an enum, to be filled.
    fn __fields_mut<V: VisitorMut<'de>>(&mut self, v: V) -> V::Output {
        v.variant(usize::MAX)
    }

    /// Puts a value together from the fields that `b` makes.
    fn __build<B: Builder<'de, Self>>(b: B) -> B::Output {
        b.unit()
    }

    /// The variant at `index`, which has no data.
    fn __unit(_index: usize) -> Self {
        unreachable!()
    }

    /// The `unknown` variant of an ENUMERATED.
    fn __unknown_item(_item: UnknownItem) -> Self {
        unreachable!()
    }

    /// The `unknown` variant of an open type, with the bytes of a value that did not decode.
    fn __refused<D: Decoder<'de>>(_d: &mut D, _bare: bool) -> Step<Self> {
        Err(Fail)
    }

    /// A value to be filled. It need not be valid, but is safe to read.
    #[inline]
    fn __blank() -> Self {
        derived::blank()
    }

    /// Decodes over the value, and reuses what it has allocated. Callers go through `value::fill`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __fill<D: Decoder<'de>, M: Strategy>(&mut self, d: &mut D, u: Usage<'_, M>) -> Step {
        let fill = const { copies::filler::<Self, D, M>() };
        fill(self, d, u.tag, u.c)
    }

    /// Decodes a new value of a type that is not `__IN_PLACE`. Callers go through `value::read`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step<Self> {
        let read = const { copies::reader::<Self, D, M>() };
        read(d, u.tag, u.c)
    }

    /// Decodes a value only to find its end. A list then stores no element.
    #[inline]
    fn __pass<D: Decoder<'de>, M: Strategy>(d: &mut D, u: Usage<'_, M>) -> Step {
        super::value::read::<Self, D, M>(d, u).map(drop)
    }

    /// The value of an optional field that is absent.
    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        absence::absent(d)
    }

    /// The same in place.
    #[inline]
    fn __fill_absent<D: Decoder<'de>>(&mut self, d: &mut D) -> Step {
        *self = Self::__absent(d)?;
        Ok(())
    }

    /// Sets the value to a literal that [`Shape::defaulted_to`] has accepted for this type.
    #[inline]
    fn __fill_literal(&mut self, cx: &Context<'de>, literal: &'static Literal) -> Step {
        literal::fill(self, cx, literal)
    }

    /// For a collection of `u8`, and for text: stores contents, whatever they mean.
    #[inline]
    fn __store(&mut self, found: RawContents<'de, '_>) -> Step {
        Err(found.fail(ErrorKind::Rejected, "this type cannot be the storage of another"))
    }

    /// The same for text, by more code that is quicker.
    #[inline(always)]
    fn __store_tuned(&mut self, found: RawContents<'de, '_>) -> Step {
        self.__store(found)
    }

    /// The reverse of `__word`. Says whether the type is such a word.
    #[inline(always)]
    fn __set_word(&mut self, word: u64) -> bool {
        super::run::set_word(self, word)
    }

    /// For `u8` the identity.
    #[inline(always)]
    fn __from_octets(_octets: &[u8]) -> &[Self] {
        &[]
    }

    /// For `u8` the identity.
    #[inline(always)]
    fn __as_octets_mut(_items: &mut [Self]) -> &mut [u8] {
        &mut []
    }

    /// For `u8`, appends the octets with one `memcpy`, which a generic loop does not become.
    #[cfg(feature = "alloc")]
    #[inline(always)]
    fn __append_octets(_items: &mut alloc::vec::Vec<Self>, _octets: &[u8]) {}
}

/// Is shown what a value holds. `index` is that of the variant, or 0 in a struct.
pub trait Visitor: Sized {
    type Output;

    /// What the other methods do unless they are replaced.
    fn variant(self, _index: usize) -> Self::Output {
        unreachable!()
    }

    /// The one value of a named type or of a variant.
    #[inline(always)]
    fn value<S: Side, T: Described<S> + ?Sized>(self, index: usize, _value: &T) -> Self::Output {
        self.variant(index)
    }

    /// The members of the table `TABLE` of `O`. `N` words hold a presence bit for each.
    #[inline(always)]
    fn members<S: Side, O: Described<S> + ?Sized, const TABLE: usize, const N: usize>(
        self,
        index: usize,
        _fields: impl Fields<S>,
    ) -> Self::Output {
        self.variant(index)
    }

    /// The `unknown` variant of a CHOICE.
    #[inline(always)]
    fn unknown<S: Side, B: Described<S>>(
        self,
        index: usize,
        _unknown: &UnknownAlternative<B>,
    ) -> Self::Output {
        self.variant(index)
    }
}

/// The same as [`Visitor`], for decoding in place. `N` is at least the number of open members.
pub trait VisitorMut<'de>: Sized {
    type Output;

    fn variant(self, _index: usize) -> Self::Output {
        unreachable!()
    }

    #[inline(always)]
    fn value<T: Decode<'de>>(self, index: usize, _value: &mut T) -> Self::Output {
        self.variant(index)
    }

    #[inline(always)]
    fn members<O: Described<Decoding>, const TABLE: usize, const N: usize>(
        self,
        index: usize,
        _fields: impl FieldsMut<'de>,
    ) -> Self::Output {
        self.variant(index)
    }

    #[inline(always)]
    fn unknown<B: Decode<'de>>(self, index: usize, _: &mut UnknownAlternative<B>) -> Self::Output {
        self.variant(index)
    }
}

/// Makes the fields of a new `V`, as blanks or from the input, and gives them to `make`.
pub trait Builder<'de, V>: Sized {
    type Output;

    /// The variant to be built.
    fn index(&self) -> usize {
        0
    }

    fn value<T: Decode<'de>>(self, _index: usize, _make: impl FnOnce(T) -> V) -> Self::Output {
        unreachable!()
    }

    fn members<const TABLE: usize, const N: usize, F: NewFields<'de>>(
        self,
        _index: usize,
        _make: impl FnOnce(F) -> V,
    ) -> Self::Output {
        unreachable!()
    }

    /// A variant without data.
    fn unit(self) -> Self::Output {
        unreachable!()
    }

    fn unknown<B: Decode<'de>>(self, _: impl FnOnce(UnknownAlternative<B>) -> V) -> Self::Output {
        unreachable!()
    }

    /// The number of an `integer` enum, which may have no variant for it.
    fn number<T: Decode<'de>>(self, _make: impl FnOnce(T) -> Option<V>) -> Self::Output {
        unreachable!()
    }
}

/// A list, for `each(..)` to find the type of its elements.
#[diagnostic::on_unimplemented(
    message = "`each` and `Lazy::iter` need a list, and `{Self}` is not one",
    note = "for a named type over a list, put `each(..)` on that type, or use `Lazy::iter_as`"
)]
pub trait Elements {
    type Element;
}
