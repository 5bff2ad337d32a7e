//! Applies constraint attributes to a type, and refuses those that do not suit it.

use super::{Charset, Constraints, Detail, Field, Interval, Kind, RustKind, XmlName};

/// Constraints while attributes are being applied to them.
#[derive(Clone, Copy)]
pub struct Refinement {
    c: Constraints<'static>,
    rust_kind: RustKind,
    named: bool,
    /// For a fixed BIT STRING, the bits that the Rust type has room for.
    room: u64,
}

impl Refinement {
    pub(super) const fn new(c: Constraints<'static>, rust_kind: RustKind, named: bool) -> Self {
        Self { c, rust_kind, named, room: 0 }
    }

    pub const fn finish(mut self) -> Constraints<'static> {
        if let Some(detail) = self.c.detail
            && detail.is_redundant()
            && !self.c.oer_differs
        {
            self.c.detail = None;
        }
        if self.c.charset.is_iri() {
            assert!(self.c.detail.is_none(), "an IRI takes no `within`, `oer` or union of sizes");
            self.c.detail = Some(match self.c.charset {
                Charset::OidIri => {
                    &const { Detail { syntax: Charset::OidIri.syntax(), ..*Detail::NONE } }
                }
                _ => {
                    &const { Detail { syntax: Charset::RelativeOidIri.syntax(), ..*Detail::NONE } }
                }
            });
        }
        self.c
    }

    /// Starts the constraints. Any of them ends the markers of the type's own (X.680 50.8).
    pub const fn constrain(mut self) -> Self {
        self.c.oer_differs &= !self.c.extensible;
        (self.c.extensible, self.c.alphabet_extensible) = (false, false);
        self
    }

    /// Gives the rare parts of the constraints that follow.
    pub const fn detail(mut self, detail: &'static Detail<'static>) -> Self {
        self.c.detail = Some(detail);
        self
    }

    /// Checks that the form in the detail has a REAL to go on.
    #[track_caller]
    pub const fn real(self) -> Self {
        self.refuse_lazy();
        assert!(
            matches!(self.c.kind, Kind::Real) && !matches!(self.rust_kind, RustKind::Other),
            "`real` needs an `f32` or an `f64`; for a list, write `each(real = ..)`"
        );
        self
    }

    #[track_caller]
    const fn redefine(&self) {
        assert!(
            !self.named,
            "this type has its own ASN.1 definition: put the attribute there, or use a plain type"
        );
    }

    #[track_caller]
    const fn refuse_lazy(&self) {
        assert!(
            !matches!(self.c.kind, Kind::Lazy),
            "a `Lazy` takes no constraint: put it on a named type inside the `Lazy`"
        );
    }

    /// Says that a `&str` will have an arena to be copied into.
    #[track_caller]
    pub const fn in_arena(mut self) -> Self {
        assert!(
            matches!(self.rust_kind, RustKind::Text | RustKind::TextRef),
            "`in_arena` needs a `&str`: remove it"
        );
        self.rust_kind = RustKind::Text;
        self
    }

    #[track_caller]
    pub const fn string(mut self, charset: Charset) -> Self {
        self.redefine();
        match self.rust_kind {
            RustKind::Text => {}
            RustKind::TextRef => assert!(
                !matches!(charset, Charset::Bmp | Charset::Universal),
                "a `&str` cannot point into UTF-16 or UTF-32 input: use `Cow<str>` or `String`, or add `in_arena`"
            ),
            RustKind::Bytes | RustKind::ByteArray
                if charset.is_legacy() || matches!(charset, Charset::Octets) => {}
            RustKind::Bytes => self.c.kind = Kind::Text,
            // Its size counts characters.
            RustKind::ByteArray => {
                let sizes = match charset.multiplier() {
                    Some(width) => {
                        assert!(
                            (self.c.min as usize).is_multiple_of(width),
                            "the array does not hold a whole number of these characters"
                        );
                        Interval::single(self.c.min as usize / width)
                    }
                    None => Interval::SIZES,
                };
                self.c = Constraints { kind: Kind::Text, ..self.c.bounded(sizes) };
            }
            _ => panic!(
                "`string` needs text, such as a `String`; for a list, write `each(string = ..)`"
            ),
        }
        self.c.charset = charset;
        self
    }

    #[track_caller]
    pub const fn bits(mut self) -> Self {
        self.redefine();
        self.room = match self.rust_kind {
            RustKind::Integer if !self.c.signed => self.c.width as u64,
            RustKind::ByteArray => self.c.min * 8,
            RustKind::Containing => 0,
            _ => panic!(
                "`bits` needs an unsigned integer, a `[u8; N]` or a `Containing`; otherwise use `BitString`"
            ),
        };
        self.c.kind = Kind::Bits;
        if self.room > 0 {
            let width = self.c.width;
            self.c = Constraints::new(Kind::Bits).bounded(Interval::single(self.room as usize));
            self.c.width = width;
        }
        self
    }

    #[track_caller]
    pub const fn named_bits(mut self) -> Self {
        self.redefine();
        assert!(
            matches!(self.c.kind, Kind::Bits) && !matches!(self.rust_kind, RustKind::Containing),
            "`named_bits` needs a BIT STRING: use `BitString`, or add `bits`"
        );
        self.c.named_bits = true;
        self
    }

    #[track_caller]
    pub const fn whole_seconds(mut self) -> Self {
        assert!(
            matches!(self.rust_kind, RustKind::Time),
            "`whole_seconds` needs a time; for a list, write `each(whole_seconds)`, and for a CHOICE put it on the variant"
        );
        self.c.whole_seconds = true;
        self
    }

    #[track_caller]
    pub const fn set_of(mut self) -> Self {
        self.redefine();
        assert!(self.is_list(), "`set_of` needs a list, such as a `Vec`; a struct takes `set`");
        self.c.kind = Kind::SetOf;
        self
    }

    #[track_caller]
    pub const fn each(mut self, element: &'static Field<'static>) -> Self {
        self.redefine();
        assert!(
            self.is_list() || matches!(self.rust_kind, RustKind::Containing),
            "`each` needs a list, such as a `Vec`: remove it"
        );
        if self.is_list() && matches!(self.c.kind, Kind::Octets) {
            self.c.kind = Kind::SequenceOf;
        }
        self.c.element = Some(element);
        self
    }

    #[track_caller]
    pub const fn settings(mut self, text: &str) -> Self {
        assert!(
            matches!(self.c.kind, Kind::Time) && !matches!(self.rust_kind, RustKind::Other),
            "`settings` needs a `Time`; for a list, write `each(settings = ..)`"
        );
        let Some(stated) = crate::types::iso::Settings::parse(text) else {
            panic!(
                "write `settings` as in \"Basic=Date Date=YMD Year=Basic|Proleptic\" (X.680 38.2)"
            )
        };
        let Some(both) = stated.and(self.c.settings()) else {
            panic!("no time has both these settings and those of the type: widen one of them")
        };
        self.c.min = both.0;
        self
    }

    pub const fn xml_name(mut self, name: &'static str) -> Self {
        self.c.xml_name = XmlName::new(name);
        self
    }

    #[track_caller]
    pub const fn xml_item(mut self, name: &'static str) -> Self {
        self.redefine();
        assert!(
            self.is_list() || matches!(self.rust_kind, RustKind::Containing),
            "`xml_item` needs a list or a `Containing`: remove it"
        );
        self.c.xml_item = XmlName::new(name);
        self
    }

    const fn is_list(&self) -> bool {
        matches!(
            self.rust_kind,
            RustKind::List | RustKind::Sorted | RustKind::Bytes | RustKind::ByteArray
        ) && matches!(self.c.kind, Kind::Octets | Kind::SequenceOf | Kind::SetOf)
            && matches!(self.c.charset, Charset::Octets)
    }

    /// Limits the values to `bounds`. With `oer`, the detail has the bounds that OER sees.
    #[track_caller]
    pub const fn range(mut self, bounds: Interval, extensible: bool, oer: bool) -> Self {
        self.refuse_lazy();
        assert!(
            matches!(self.c.kind, Kind::Integer) && !matches!(self.rust_kind, RustKind::Other),
            "`range` needs an integer; a string or list takes `size`, its elements `each(range = ..)`"
        );
        let bounds = bounds.hull(self.c.detail().union);
        let is_unsigned =
            self.c.width == 0 && !self.named && self.c.bounds.lo.is(super::Wide::ZERO);
        assert!(
            !is_unsigned || !bounds.lo.is_finite() || self.c.bounds.contains(bounds.lo),
            "an `Unsigned` is never negative: raise the bound, or use `Integer`"
        );
        assert!(
            (!bounds.lo.is_finite() || self.c.holds(bounds.lo))
                && (!bounds.hi.is_finite() || self.c.holds(bounds.hi)),
            "this bound does not fit the Rust type: use a wider integer, or `Integer`"
        );
        // The range of a bare Rust type is only a default; a named type's is its definition.
        if !self.named {
            self.c.bounds = Interval::ALL;
        }
        self.narrow(bounds, extensible, oer)
    }

    /// The same for the sizes.
    #[track_caller]
    pub const fn size(mut self, bounds: Interval, extensible: bool, oer: bool) -> Self {
        self.refuse_lazy();
        assert!(
            matches!(
                self.c.kind,
                Kind::Octets | Kind::Bits | Kind::Text | Kind::SequenceOf | Kind::SetOf
            ) && !matches!(self.rust_kind, RustKind::Other),
            "`size` needs a string or a list; an integer takes `range`, or `bits` with `size`"
        );
        let bounds = bounds.hull(self.c.detail().union);
        let sizes = Interval::of_integer(64, false);
        assert!(
            (!bounds.lo.is_finite() || sizes.contains(bounds.lo))
                && (!bounds.hi.is_finite() || sizes.contains(bounds.hi)),
            "a size cannot be negative or need more than 64 bits: correct the bound"
        );
        if self.room > 0 {
            let (bits, array) =
                (bounds.lo.low() as u64, matches!(self.rust_kind, RustKind::ByteArray));
            assert!(
                bounds.lo.is(bounds.hi),
                "`bits` needs one fixed size, as in `size = 36`; for a varying size use `BitString`"
            );
            assert!(
                bits <= self.room && !(array && bits + 8 <= self.room),
                "this size does not match the Rust type: use an integer or array that just holds it"
            );
            self.c.bounds = Interval::SIZES;
        }
        // A size is a word, whatever integer holds the bits.
        let width = self.c.width;
        self.c.width = 64;
        self = self.narrow(bounds, extensible, oer);
        self.c.width = width;
        self
    }

    #[track_caller]
    const fn narrow(mut self, bounds: Interval, extensible: bool, oer: bool) -> Self {
        let bounds = bounds.intersect(self.c.bounds).hull(self.c.detail().union);
        assert!(
            !bounds.hull(self.c.detail().within).is_empty(),
            "no value meets both this constraint and that of the type: widen one of them"
        );
        self.c = self.c.bounded(bounds);
        (self.c.extensible, self.c.oer_differs) = (extensible, false);
        if oer {
            let (stated, all) = (self.c.detail().oer, self.c.all());
            let usual = self.c.oer_bounds().intersect(all);
            self.c.oer_differs = !(stated.covers(usual) && usual.covers(stated.intersect(all)));
            assert!(
                self.c.oer_holds_all(),
                "`oer`, or else `within` behind a marker, must reach as far as all values do: widen it"
            );
        }
        self
    }

    #[track_caller]
    pub const fn alphabet(mut self, alphabet: &'static [Interval], extensible: bool) -> Self {
        self.refuse_lazy();
        assert!(
            matches!(self.c.kind, Kind::Text) && !matches!(self.rust_kind, RustKind::Other),
            "`alphabet` needs text, such as a `String`; for a list, write `each(alphabet = ..)`"
        );
        let mut i = 0;
        while i < alphabet.len() {
            assert!(
                self.c.charset.has(alphabet[i].lo.low() as u32)
                    && self.c.charset.has(alphabet[i].hi.low() as u32),
                "the string type does not have this character: remove it, or choose a wider `string`"
            );
            i += 1;
        }
        // A marker voids the new alphabet, not the one that the type already has (X.691 10.3.20).
        if !alphabet.is_empty() && (!extensible || self.c.alphabet.is_empty()) {
            self.c.alphabet = alphabet;
            self.c.alphabet_extensible = extensible;
        }
        self
    }
}
