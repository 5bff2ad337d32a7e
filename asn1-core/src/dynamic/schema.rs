//! A schema, and the calls of its types.

use alloc::{string::String, vec::Vec};
use core::fmt;

use super::refused::Search;
use super::tables::{Around, Named, Span, Tables};
use super::xml::Typed;
use super::{Value, decode, load};
use crate::calls::Rules;
use crate::codec::{Context, Encoder, Output};
use crate::error::Error;
use crate::options::Options;

/// The types of one or more ASN.1 modules, as tables for the interpreter.
#[derive(Clone)]
pub struct Schema(pub(super) Tables);

impl Schema {
    /// Loads what [`Self::to_bytes`] gave. Do it once: it checks and unpacks all of the blob.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Malformed`](crate::ErrorKind::Malformed) if the blob is damaged, or in a
    /// format that this version does not read. No blob makes the interpreter panic or hang.
    pub fn from_bytes(blob: &[u8]) -> Result<Self, Error> {
        load::load(blob).map(Self)
    }

    /// The schema as a compact blob, with a format version and a checksum.
    #[must_use]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.blob.clone()
    }

    /// The schema as the text of one ASN.1 module, whose types have the same encodings.
    ///
    /// It is meant for the schema of an [`Export`](super::Export). One that was imported has lost
    /// its comments, values, named numbers and module boundaries, and is printed without them.
    #[must_use]
    pub fn to_asn1(&self) -> String {
        super::module::print(&self.0)
    }

    /// The type `Name` or `Module.Name`. `None` if there is none, or if several modules have it.
    #[must_use]
    pub fn get(&self, name: &str) -> Option<Type<'_>> {
        let tables = &self.0;
        let in_module = name.rsplit_once('.').into_iter().flat_map(|(module, name)| {
            tables.types_named(name).filter(move |named| tables.name(named.module) == module)
        });
        let mut found = tables.types_named(name).chain(in_module);
        let named = *found.next().filter(|_| found.next().is_none())?;
        Some(Type { tables, named, xml_name: named.name, options: Options::new() })
    }

    /// Every type that has a name.
    pub fn types(&self) -> impl Iterator<Item = Type<'_>> {
        self.0.named.iter().map(|&named| Type {
            tables: &self.0,
            named,
            xml_name: named.name,
            options: Options::new(),
        })
    }
}

impl fmt::Debug for Schema {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.types()).finish()
    }
}

/// A named type of a [`Schema`], which decodes and encodes [`Value`]s.
///
/// The path of an error is made of ASN.1 identifiers.
#[derive(Clone, Copy)]
pub struct Type<'s> {
    pub(super) tables: &'s Tables,
    pub(super) named: Named,
    /// What XER calls it. That is its name, unless it is the type of the elements of a list.
    pub(super) xml_name: Span,
    pub(super) options: Options,
}

impl<'s> Type<'s> {
    /// Its name in its module.
    #[must_use]
    pub fn name(&self) -> &'s str {
        self.tables.name(self.named.name)
    }

    /// The name of its module.
    #[must_use]
    pub fn module(&self) -> &'s str {
        self.tables.name(self.named.module)
    }

    /// The same type with other limits, or admitting faults.
    #[must_use]
    pub const fn options(mut self, options: Options) -> Self {
        self.options = options;
        self
    }

    /// Decodes the whole of `bytes`. Bytes that are left over are an error.
    ///
    /// # Errors
    ///
    /// If the input is not an encoding of a value of the type, or passes a limit.
    pub fn decode<R: Rules>(&self, bytes: &[u8]) -> Result<Value<'s>, Error> {
        self.read::<R>(bytes, true).map(|(value, _)| value)
    }

    /// Decodes the value at the front of `bytes`, and gives the rest.
    ///
    /// # Errors
    ///
    /// Those of [`Self::decode`].
    pub fn decode_prefix<'b, R: Rules>(
        &self,
        bytes: &'b [u8],
    ) -> Result<(Value<'s>, &'b [u8]), Error> {
        self.read::<R>(bytes, false).map(|(value, len)| (value, bytes.get(len..).unwrap_or(&[])))
    }

    fn typed(&self) -> Typed<'_> {
        Typed::message(&self.named.place, self.xml_name)
    }

    fn read<R: Rules>(&self, bytes: &[u8], whole: bool) -> Result<(Value<'s>, usize), Error> {
        let cx = Context::new(&self.options, R::ID, bytes);
        cx.is_prefix.set(!whole);
        decode::message::<R>(&cx, self.tables, self.typed(), Around::MESSAGE)
            .map_err(|_| cx.take_error(self.name()))
    }

    /// What is wrong with each open type that [`BAD_OPEN_TYPES`](crate::Allow::BAD_OPEN_TYPES) has
    /// kept as bytes in `value`, which was decoded from `R`.
    ///
    /// The path of an error is that in the message, and its offset counts from the start of the
    /// open type's value.
    #[must_use]
    pub fn bad_open_types<R: Rules>(&self, value: &Value<'_>) -> Vec<Error> {
        let (tables, options) = (self.tables, self.options);
        let mut search = Search { tables, options, path: self.name().into(), errors: Vec::new() };
        search.visit::<R>(&self.named.place, value, None);
        search.errors
    }

    /// Encodes into a new `Vec`.
    ///
    /// # Errors
    ///
    /// If `value` is not one of the type, nests deeper than the limits, or holds kept bytes that
    /// are not valid in the rules.
    pub fn encode<R: Rules>(&self, value: &Value<'_>) -> Result<Vec<u8>, Error> {
        let mut output = Output::growing(&self.options, R::ID, Vec::with_capacity(128), false);
        let end = {
            let mut e = R::encoder(&mut output);
            self.typed().write(&mut e, self.tables, value, Around::MESSAGE).map(|()| e.finish())
        };
        end.map(|end| output.take_vec(end)).map_err(|_| output.take_error(self.name()))
    }
}

impl fmt::Debug for Type<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.module(), self.name())
    }
}
