//! What every type that can be encoded or decoded implements.
//!
//! The items start with underscores because these are supertraits of the public traits, and must
//! not collide with the items of a user's other bounds.

use super::choice;
use super::sequence::{self, Kept, Reading, Writing};
use super::visit::{self, Visit};
use crate::codec::{Call, Context, Decoder, Encoder, Found, Step};
use crate::error::ErrorKind;
use crate::spec::{
    Constraints, Form, Items, Layout, Literal, Node, Shape, Table, Tag, Traits, View,
};

/// Which derive a description comes from. Each must work without the other, so each has its own.
pub trait Side {
    const DECODING: bool;
}

pub struct Encoding;

pub struct Decoding;

impl Side for Encoding {
    const DECODING: bool = false;
}

impl Side for Decoding {
    const DECODING: bool = true;
}

/// The constants of a type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no ASN.1 codec",
    note = "derive `Asn1Encode` and `Asn1Decode` for it, or encode it as another type with `via`"
)]
pub trait Described<S: Side> {
    /// The first step of an error's path.
    const __NAME: &'static str = "";
    /// Never depends on the shape of a member that has a tag of its own, or of an element.
    const __SHAPE: Shape;
    const __TRAITS: Traits = Traits::PLAIN;
    /// The type's members, then those of each variant that is a SEQUENCE.
    const __TABLES: &'static [Table] = &[];
    /// The first of them.
    const __TABLE: &'static Table =
        if let [table, ..] = Self::__TABLES { table } else { &Table::EMPTY };
    const __ITEMS: Items<'static> = Items::NONE;

    #[inline]
    fn __view(&self) -> View<'_> {
        View::Other
    }

    /// The user's `validate`, for where the type's own walk does not run.
    #[inline(always)]
    fn __validate(&self, _call: &Call, _at: usize) -> Step {
        Ok(())
    }

    /// For `u8` the identity, by which a generic collection becomes an OCTET STRING.
    #[inline]
    fn __as_octets(_items: &[Self]) -> Option<&[u8]>
    where
        Self: Sized,
    {
        None
    }

    /// For `u8` the identity.
    #[inline]
    fn __from_octets(_octets: &[u8]) -> &[Self]
    where
        Self: Sized,
    {
        &[]
    }

    /// For `u8`, appends the octets with one `memcpy`, which a generic loop does not become.
    #[cfg(feature = "alloc")]
    #[inline]
    fn __append_octets(_items: &mut alloc::vec::Vec<Self>, _octets: &[u8])
    where
        Self: Sized,
    {
    }

    /// For `u8` the identity. Called only if `__TRAITS.octet`.
    #[inline]
    fn __from_octet(_octet: u8) -> Self
    where
        Self: Sized,
    {
        unreachable!()
    }
}

/// The walk that encodes a type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be encoded as ASN.1",
    note = "derive `Asn1Encode` for it, or encode it as another type with `via`"
)]
pub trait Encode: Described<Encoding> {
    /// These three make up the type's [`Layout`], which describes them.
    const __NODE: Node = Node::Derived;
    const __PARTS: &'static [Layout] = &[];
    const __WRAPS: Option<Tag> = None;

    /// Writes the value with this tag and these constraints, which refine its own.
    ///
    /// The default is that of a plain struct. Each function that a derive can leave out makes a
    /// large schema quicker to check.
    #[inline]
    fn __write<E: Encoder>(&self, e: &mut E, tag: Tag, _c: &Constraints<'_>) -> Step {
        sequence::write_struct(e, tag, self)
    }

    /// The same for the compact strategy: out of line, with constraints that are not constant.
    #[inline(never)]
    fn __write_shared<E: Encoder>(&self, e: &mut E, tag: Tag, c: &Constraints<'_>) -> Step {
        self.__write(e, tag, c)
    }

    #[inline]
    fn __is_present(&self) -> bool {
        true
    }

    /// Called in place of [`Self::__write`] for a value that is absent.
    #[inline]
    fn __write_absent<E: Encoder>(&self, _e: &mut E) -> Step {
        Ok(())
    }

    /// For a struct: shows `v` each member, while it says to go on.
    #[inline]
    fn __visit<'v, V: Visit<'v>>(&'v self, _v: &mut V) -> bool {
        true
    }

    /// For a struct: sets the bits of the members that are present.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __presence(&self, words: &mut [u64]) -> Kept<'_> {
        visit::mark(
            words,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |v| self.__visit(v),
        )
    }

    /// For a struct: writes its members, into its own frame or as an extension group.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __write_members<E: Encoder>(&self, e: &mut E, w: &mut Writing<'_, E>) -> Step {
        visit::write(
            e,
            w,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |v| self.__visit(v),
        )
    }
}

const fn is_choice(tables: &[Table]) -> bool {
    matches!(tables, [table, ..] if matches!(table.head.form, Form::Choice))
}

#[inline]
fn read_members_into<'de, D: Decoder<'de>, T: Decode<'de>>(
    d: &mut D,
    tag: Tag,
    c: &Constraints<'_>,
    value: &mut T,
) -> Step {
    if const { is_choice(T::__TABLES) } {
        choice::read_enum_into(d, c, value)
    } else {
        sequence::read_struct_into(d, tag, value)
    }
}

/// The walk that decodes a type.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be decoded from ASN.1",
    note = "derive `Asn1Decode` for it, or decode it as another type with `via`"
)]
pub trait Decode<'de>: Described<Decoding> + Sized {
    /// Whether the type can give a value after a failure, which makes compact code far smaller.
    /// It never depends on what a list or a pointer holds.
    const __TOTAL: bool = false;

    /// Reads a value with this tag and these constraints, which refine its own.
    ///
    /// The default is that of a plain struct or CHOICE.
    #[inline]
    fn __read<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        if const { is_choice(Self::__TABLES) } {
            choice::read_enum(d, c)
        } else {
            sequence::read_struct(d, tag)
        }
    }

    /// The same, reusing what `self` has allocated.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn __read_into<D: Decoder<'de>>(&mut self, d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step {
        if const { Self::__TABLES.is_empty() } {
            *self = Self::__read(d, tag, c)?;
            Ok(())
        } else {
            // A constant hides the callee from rustc's own inliner, which would merge it into this
            // function, and so have all the types of a schema always inlined into each other.
            type Walk<D, T> = fn(&mut D, Tag, &Constraints<'_>, &mut T) -> Step;
            (const { read_members_into::<D, Self> as Walk<D, Self> })(d, tag, c, self)
        }
    }

    /// [`Self::__read`] for the compact strategy: out of line, with constraints that are not
    /// constant.
    #[inline(never)]
    fn __read_shared<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Step<Self> {
        Self::__read(d, tag, c)
    }

    /// For a total type: [`Self::__read_shared`], with a placeholder in place of a failure.
    #[inline(never)]
    fn __gather<D: Decoder<'de>>(d: &mut D, tag: Tag, c: &Constraints<'_>) -> Self {
        if const { !matches!(Self::__TABLES, [table, ..] if !table.head.hot) }
            && !d.context().has_failed()
            && let Ok(value) = Self::__read(d, tag, c)
        {
            return value;
        }
        Self::__assemble(d, tag)
    }

    /// For a total struct or CHOICE, its compact walk. Any other total type gives a placeholder
    /// that costs nothing, which for an optional type is the absent value.
    fn __assemble<D: Decoder<'de>>(_d: &mut D, _tag: Tag) -> Self {
        unreachable!()
    }

    /// The value of a field that is absent.
    #[inline]
    fn __absent<D: Decoder<'de>>(d: &mut D) -> Step<Self> {
        Err(d.fail(ErrorKind::MissingField, "a required value is absent"))
    }

    /// For a struct: reads its members, from its own frame or as an extension group.
    #[inline]
    fn __read_members<D: Decoder<'de>>(d: &mut D, _r: &mut Reading<'de, D>) -> Step<Self> {
        Self::__absent(d)
    }

    #[inline]
    fn __read_members_into<D: Decoder<'de>>(&mut self, d: &mut D, r: &mut Reading<'de, D>) -> Step {
        *self = Self::__read_members(d, r)?;
        Ok(())
    }

    /// For an enum: reads the variant at `index`, once the rules or a key have selected it.
    #[inline]
    fn __read_variant<D: Decoder<'de>>(
        d: &mut D,
        _c: &Constraints<'_>,
        _index: usize,
    ) -> Step<Self> {
        Self::__absent(d)
    }

    /// The same, into the payload of `self` if that is the same variant.
    #[inline]
    fn __read_variant_into<D: Decoder<'de>>(
        &mut self,
        d: &mut D,
        c: &Constraints<'_>,
        index: usize,
    ) -> Step {
        choice::replace(d, c, index, self)
    }

    /// For a collection of `u8`: stores contents, whatever they mean.
    #[inline]
    fn __store(found: Found<'de, '_>) -> Step<Self> {
        Err(found.fail(ErrorKind::Rejected, "this type cannot be the storage of another"))
    }

    #[inline]
    fn __store_into(&mut self, found: Found<'de, '_>) -> Step {
        *self = Self::__store(found)?;
        Ok(())
    }

    /// The value of a literal that [`Shape::defaulted_to`] has accepted for this type.
    #[inline]
    fn __from_literal(cx: &Context<'de>, literal: &'static Literal) -> Step<Self> {
        Self::__store(super::default::found(cx, literal))
    }

    /// The same, into the allocation of `self`.
    #[inline]
    fn __set_to_literal(&mut self, cx: &Context<'de>, literal: &'static Literal) -> Step {
        Self::__from_literal(cx, literal).map(|new| *self = new)
    }
}

/// A list, for `each(..)` to find the type of its elements.
#[diagnostic::on_unimplemented(
    message = "`each` needs a list, and `{Self}` is not one",
    note = "for a named type over a list, put `each(..)` on that type"
)]
pub trait Elements {
    type Element;
}

/// The octets of a storage.
#[inline(always)]
pub fn octets_of<S: Side>(storage: &(impl Described<S> + ?Sized)) -> &[u8] {
    if let View::Octets(octets) = storage.__view() { octets } else { &[] }
}
