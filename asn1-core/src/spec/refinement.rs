//! Applies constraint attributes to a type, and refuses those that do not suit it.

use super::{Charset, Constraints, Field, Holder, Interval, Kind, Wide};

/// Constraints while attributes are being applied to them.
#[derive(Clone, Copy)]
pub struct Refinement {
    c: Constraints<'static>,
    holder: Holder,
    named: bool,
    /// For a fixed BIT STRING, the bits that the Rust type has room for.
    room: u64,
}

impl Refinement {
    pub(super) const fn new(c: Constraints<'static>, holder: Holder, named: bool) -> Self {
        Self { c, holder, named, room: 0 }
    }

    pub const fn finish(self) -> Constraints<'static> {
        self.c
    }

    #[track_caller]
    const fn redefine(&self) {
        assert!(
            !self.named,
            "this type has its own ASN.1 definition: put the attribute there, or use a plain type"
        );
    }

    /// Says that a `&str` will have an arena to be copied into.
    #[track_caller]
    pub const fn in_arena(mut self) -> Self {
        assert!(
            matches!(self.holder, Holder::Text | Holder::TextRef),
            "`in_arena` needs a `&str`: remove it"
        );
        self.holder = Holder::Text;
        self
    }

    #[track_caller]
    pub const fn string(mut self, charset: Charset) -> Self {
        self.redefine();
        match self.holder {
            Holder::Text => {}
            Holder::TextRef => assert!(
                !matches!(charset, Charset::Bmp | Charset::Universal),
                "a `&str` cannot point into UTF-16 or UTF-32 input: use `Cow<str>` or `String`, or add `in_arena`"
            ),
            Holder::Bytes | Holder::ByteArray => assert!(
                charset.is_legacy() || matches!(charset, Charset::Octets),
                "only teletex, videotex, graphic and general strings can be bytes: use a `String`"
            ),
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
        self.room = match self.holder {
            Holder::Integer if !self.c.signed => self.c.width as u64,
            Holder::ByteArray => self.c.min * 8,
            Holder::Containing => 0,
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
            matches!(self.c.kind, Kind::Bits) && !matches!(self.holder, Holder::Containing),
            "`named_bits` needs a BIT STRING: use `BitString`, or add `bits`"
        );
        self.c.named_bits = true;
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
            self.is_list() || matches!(self.holder, Holder::Containing),
            "`each` needs a list, such as a `Vec`: remove it"
        );
        if self.is_list() && matches!(self.c.kind, Kind::Octets) {
            self.c.kind = Kind::SequenceOf;
        }
        self.c.element = Some(element);
        self
    }

    const fn is_list(&self) -> bool {
        matches!(self.holder, Holder::List | Holder::Sorted | Holder::Bytes | Holder::ByteArray)
            && matches!(self.c.kind, Kind::Octets | Kind::SequenceOf | Kind::SetOf)
            && matches!(self.c.charset, Charset::Octets)
    }

    /// Limits the values to those of `union` between `bounds`.
    #[track_caller]
    pub const fn range(
        mut self,
        bounds: Interval,
        union: &'static [Interval],
        extensible: bool,
    ) -> Self {
        assert!(
            matches!(self.c.kind, Kind::Integer) && !matches!(self.holder, Holder::Other),
            "`range` needs an integer; a string or list takes `size`, its elements `each(range = ..)`"
        );
        let bounds = hull(bounds, union);
        assert!(
            (!bounds.lo.is_finite() || self.c.holds(bounds.lo))
                && (!bounds.hi.is_finite() || self.c.holds(bounds.hi)),
            "this bound does not fit the Rust type: use a wider integer, or `Integer`"
        );
        // The range of a bare Rust type is only a default; a named type's is its definition.
        if !self.named {
            self.c.bounds = Interval::ALL;
        }
        self.narrow(bounds, union, extensible)
    }

    /// Limits the sizes to those of `union` between `bounds`.
    #[track_caller]
    pub const fn size(
        mut self,
        bounds: Interval,
        union: &'static [Interval],
        extensible: bool,
    ) -> Self {
        assert!(
            matches!(
                self.c.kind,
                Kind::Octets | Kind::Bits | Kind::Text | Kind::SequenceOf | Kind::SetOf
            ) && !matches!(self.holder, Holder::Other),
            "`size` needs a string or a list; an integer takes `range`, or `bits` with `size`"
        );
        let bounds = hull(bounds, union);
        let sizes = Interval::of_integer(64, false);
        assert!(
            (!bounds.lo.is_finite() || sizes.contains(bounds.lo))
                && (!bounds.hi.is_finite() || sizes.contains(bounds.hi)),
            "a size cannot be negative or need more than 64 bits: correct the bound"
        );
        if self.room > 0 {
            let (bits, array) = (bounds.lo.low() as u64, matches!(self.holder, Holder::ByteArray));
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
        self = self.narrow(bounds, union, extensible);
        self.c.width = width;
        self
    }

    #[track_caller]
    const fn narrow(
        mut self,
        bounds: Interval,
        union: &'static [Interval],
        extensible: bool,
    ) -> Self {
        if !union.is_empty() {
            self.c.union = union;
        }
        let bounds = hull(bounds.intersect(self.c.bounds), self.c.union);
        assert!(
            !bounds.is_empty(),
            "no value meets both this constraint and that of the type: widen one of them"
        );
        if self.c.union.len() == 1 {
            self.c.union = &[];
        }
        self.c = self.c.bounded(bounds);
        self.c.extensible = extensible;
        self
    }

    #[track_caller]
    pub const fn alphabet(mut self, alphabet: &'static [Interval], extensible: bool) -> Self {
        assert!(
            matches!(self.holder, Holder::Text | Holder::TextRef),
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
        // A marker voids the new alphabet, not a closed one that the type already has.
        if !extensible || self.c.closed_alphabet().is_empty() {
            self.c.alphabet = alphabet;
            self.c.alphabet_extensible = extensible;
        }
        self
    }
}

/// The least interval that holds every value of `union` within `bounds`.
const fn hull(bounds: Interval, union: &[Interval]) -> Interval {
    if union.is_empty() {
        return bounds;
    }
    let mut hull = Interval { lo: Wide::MAX, hi: Wide::MIN };
    let mut i = 0;
    while i < union.len() {
        let part = union[i].intersect(bounds);
        if !part.is_empty() {
            hull = Interval { lo: hull.lo.least(part.lo), hi: hull.hi.greatest(part.hi) };
        }
        i += 1;
    }
    hull
}
