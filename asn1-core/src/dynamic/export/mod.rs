//! From Rust types to a [`Schema`].
//!
//! The derive adds little to the constants that `Asn1Encode` has made: which Rust type each member
//! has, and the values of defaults and keys.

mod builtin;
mod constants;
mod exporter;
mod literal;
mod members;

use alloc::{string::String, vec::Vec};

pub use constants::KeyValue;
pub use exporter::{Exporter, Identity, Placed};
pub use members::MemberList;

use super::{Schema, names};
use crate::error::{Error, ErrorKind};
use crate::spec::{Constraints, Tag};
use crate::walk::Encode;

/// A type that can give its ASN.1 definition to an [`Export`]. Derive it beside `Asn1Encode`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no ASN.1 definition to export",
    note = "derive `Asn1Schema` and `Asn1Encode` for it"
)]
pub trait Asn1Schema: Encode {
    /// Defines what `__write` writes with this tag and these constraints. The default is for a
    /// type that holds no other.
    #[doc(hidden)]
    fn __describe(x: &mut Exporter<'_>, tag: Tag, c: &'static Constraints<'static>) -> Placed {
        x.leaf(Self::__SHAPE.field.tag, tag, c)
    }

    /// For a struct or an enum: shows `m` each member.
    #[doc(hidden)]
    fn __members(_m: &mut MemberList<'_, '_>) {}
}

/// Makes a [`Schema`] of Rust types, for the interpreter or to print as an ASN.1 module.
///
/// ```
/// use asn1_core::dynamic::Export;
/// use asn1_core::{Asn1Encode, Asn1Schema};
///
/// #[derive(Asn1Encode, Asn1Schema)]
/// #[asn1(automatic_tags)]
/// struct Reading {
///     #[asn1(range = 1..=4095)]
///     sensor: u16,
///     #[asn1(default = false)]
///     calibrated: bool,
/// }
///
/// let schema = Export::new("Telemetry").with::<Reading>().to_schema()?;
/// assert_eq!(schema.to_asn1(), "\
/// Telemetry DEFINITIONS AUTOMATIC TAGS ::= BEGIN
///
/// Reading ::= SEQUENCE {
///     sensor      INTEGER (1..4095),
///     calibrated  BOOLEAN DEFAULT FALSE
/// }
///
/// END
/// ");
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Export {
    module: String,
    roots: Vec<fn(&mut Exporter<'_>)>,
}

impl Export {
    /// Starts a module with this name.
    pub fn new(module: &str) -> Self {
        Self { module: module.into(), roots: Vec::new() }
    }

    /// Adds every derived type that `T` is or holds.
    pub fn with<T: Asn1Schema + ?Sized>(mut self) -> Self {
        self.roots.push(|x| _ = x.field::<T>(T::__SHAPE.field));
        self
    }

    /// The schema, in which each type has its `name` attribute or else its Rust name. A generic
    /// type has its arguments after that, and the second type of one name has `-2`.
    ///
    /// # Errors
    ///
    /// If ASN.1 does not allow a tag or the name of the module or of a member, or two members have
    /// the same name. Also if a default or key breaks its constraints, or holds a number beyond
    /// `i128` or kept bytes other than an `Any` in DER. The path names the member.
    pub fn to_schema(&self) -> Result<Schema, Error> {
        if !names::is_reference(&self.module) {
            let text = "the name of a module is a capital, then letters, digits and single \
                hyphens, and is not a keyword";
            return Err(Error::whole(ErrorKind::Malformed, text));
        }
        // A default becomes a `Value` by being encoded, and decoded with the schema of the pass
        // before. Each pass so fills in the defaults inside defaults one level further.
        let mut schema = self.pass(None)?;
        for _ in 0..=super::constant::MAX_DEPTH {
            let next = self.pass(Some(&schema))?;
            if next.0.blob == schema.0.blob {
                return Ok(next);
            }
            schema = next;
        }
        Err(Error::whole(ErrorKind::DepthLimit, "the defaults inside a default do not end"))
    }

    fn pass(&self, earlier: Option<&Schema>) -> Result<Schema, Error> {
        let mut x = Exporter::new(&self.module, earlier.map(|schema| &schema.0));
        for root in &self.roots {
            root(&mut x);
            x.catch_up();
        }
        x.finish()
    }
}
