//! The calls that decode a `Lazy`.

use super::{Asn1Decode, Rules};
use crate::allow::Allow;
use crate::ber::header;
use crate::codec::{Context, Decoder, Shortfall, Step};
use crate::error::{Error, ErrorKind};
use crate::kept::lazy::{Lazy, LazyEnd, Origin};
use crate::spec::Field;
use crate::types::Lends;
use crate::walk::{Decode, Decoding, Described, fill_message, read_message};

impl<'s, 'a, T: Asn1Decode<'a>, S: Lends<'s, 'a>> Lazy<T, S> {
    /// Decodes the value, in the rules that it came in.
    ///
    /// The call goes on where the one that read the message left off: with its
    /// [`Options`](crate::Options), the depth and the memory that it had left, and the key of an
    /// open type. Nothing is cached, so each call decodes again.
    ///
    /// # Errors
    ///
    /// Those that a `T` in this place would have given, with their offset in the whole message and
    /// their path from `T` on.
    #[inline]
    pub fn get(&'s self) -> Result<T, Error> {
        with_kept_rules!(self.origin.raw.rules, R => self.get_from::<R>(), else Err(undecoded()))
    }

    /// Like [`Self::get`], which compiles a decoder of `T` for each set of rules. This compiles
    /// only that of `R`, and so makes a smaller program and a quicker build.
    ///
    /// ```
    /// use asn1_core::{Aper, Asn1Decode, Der, Lazy};
    ///
    /// let flag = Lazy::<bool>::decode::<Aper>(&[0x80])?;
    /// assert_eq!(flag.get_from::<Aper>(), Ok(true));
    /// assert!(flag.get_from::<Der>().is_err());
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Self::get`], and [`ErrorKind::WrongRules`] if the bytes came in another family of
    /// rules.
    #[inline]
    pub fn get_from<R: Rules>(&'s self) -> Result<T, Error> {
        get::<R, T>(&self.origin, &self.origin.context::<R>(self.as_bytes())?)
    }

    /// Like [`Self::get_from`], with an arena for the references that cannot point into the bytes.
    ///
    /// ```
    /// use asn1_core::{Asn1Decode, Der, Lazy};
    ///
    /// let flags = Lazy::<&[bool], &[u8]>::decode::<Der>(b"\x30\x03\x01\x01\xff")?;
    /// let arena = bumpalo::Bump::new();
    /// assert_eq!(flags.get_in::<Der>(&arena)?, [true]);
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Self::get_from`].
    #[cfg(feature = "bumpalo")]
    pub fn get_in<R: Rules>(&'s self, arena: &'a bumpalo::Bump) -> Result<T, Error> {
        let cx = self.origin.context::<R>(self.as_bytes())?;
        #[cfg(feature = "zeroize")]
        cx.owns.set(core::mem::needs_drop::<T>());
        super::arena::limited::<R, T, _>(cx, arena, |cx| get::<R, T>(&self.origin, &cx))
    }
}

#[cfg(feature = "alloc")]
impl<T, S: AsRef<[u8]>> Lazy<T, S> {
    /// A copy in the default storage. That is not wiped, so `T` must hold no `Secret`.
    pub fn to_owned_storage<'a>(&self) -> Lazy<T>
    where
        T: Asn1Decode<'a>,
    {
        crate::impls::unwiped::check_owned::<Lazy<T>, T>();
        Lazy::from_parts(self.bytes.as_ref().to_vec(), self.origin)
    }
}

/// As `with_rules`, but DER is inlined: certificates and CRLs are what is most often left encoded.
macro_rules! with_kept_rules {
    ($rules:expr, $type:ident => $body:expr, else $other:expr) => {
        match $rules {
            $crate::codec::RuleId::Der => {
                type $type = $crate::calls::Der;
                $body
            }
            rules => $crate::calls::with_rules!(rules, $type => $body, else $other),
        }
    };
}

pub(super) use with_kept_rules;

#[cold]
pub(super) const fn undecoded() -> Error {
    Error::whole(ErrorKind::WrongRules, "the `Lazy` is a blank that a failed decode left behind")
}

#[inline(always)]
fn get<'de, R: Rules, T: Decode<'de>>(origin: &Origin, cx: &Context<'de>) -> Result<T, Error> {
    let field = origin.field::<R, T>(cx.input);
    loop {
        let mut d = origin.decoder::<R>(cx);
        if T::__FLAGS.optional && origin.extent == LazyEnd::Absent {
            return T::__absent(&mut d).map_err(|_| cx.take_error(T::__NAME));
        }
        match read(&mut d, field) {
            Ok(value) if origin.finish(d, cx).is_ok() => {
                if !(core::mem::needs_drop::<T>() && cx.must_shed_spare()) {
                    return Ok(value);
                }
            }
            _ => return Err(cx.take_error(T::__NAME)),
        }
    }
}

#[inline(always)]
pub(super) fn read<'de, T: Decode<'de>>(d: &mut impl Decoder<'de>, field: Field<'_>) -> Step<T> {
    if T::__IN_PLACE {
        let mut value = T::__blank();
        fill_message(&mut value, d, field).map(|()| value)
    } else {
        read_message(d, field)
    }
}

impl Origin {
    /// The call that the value was kept in, with `bytes` as its input.
    #[inline(always)]
    pub(super) fn context<'de, R: Rules>(&self, bytes: &'de [u8]) -> Result<Context<'de>, Error> {
        if self.raw.rules.family() != R::ID.family() {
            return Err(super::kept::from_other_rules());
        }
        let cx = self.call.resume(R::ID, bytes);
        cx.enclosures.set(self.is_enclosed().into());
        if self.extent == LazyEnd::Short {
            cx.shortfall.set(Shortfall::of(self.raw.trail));
        }
        Ok(cx)
    }

    /// A decoder at the start of the value.
    #[inline(always)]
    pub(super) fn decoder<'c, 'de, R: Rules>(&self, cx: &'c Context<'de>) -> R::Decoder<'c, 'de> {
        let mut d = R::decoder(cx);
        *d.depth() = self.call.depth;
        d.resume(self.raw);
        d
    }

    /// The field that the `T` in `bytes` was kept from. Its tag was checked there.
    #[inline(always)]
    pub(super) fn field<R: Rules, T: Described<Decoding>>(&self, bytes: &[u8]) -> Field<'static> {
        let mut field = const { T::__SHAPE.field };
        if const { R::ID.frames_open_types() } || self.is_bare() {
            field = const { T::__SHAPE.field.bare() };
        }
        if const { crate::impls::lazy::is_tagged::<Decoding, T>(R::ID) }
            && let Ok((tag, len)) = header::parse_tag(bytes, 0)
        {
            field.tag = tag;
            if self.extent == LazyEnd::Octets {
                let tag = if len > 1 && tag.is_short() { tag.long() } else { tag };
                field.tag = tag.with_form(bytes[0] & header::CONSTRUCTED != 0);
            }
        }
        field
    }

    /// Checks that the value has taken all the bytes.
    #[inline(always)]
    pub(super) fn finish<'de, D: Decoder<'de>>(&self, d: D, cx: &Context<'de>) -> Step {
        let (at, len) = (d.position(), cx.input.len());
        if self.extent == LazyEnd::Short {
            cx.leave_contents(Shortfall::of(self.raw.trail), D::RULES, at)?;
        }
        let end = if D::RULES.counts_bits() {
            // X.691 11.1: a value without bits is sent as one octet.
            let is_empty = at == usize::from(self.raw.lead);
            if (8 * len).saturating_sub(at + usize::from(self.raw.trail))
                < 8 + usize::from(is_empty)
            {
                // Canonical PER looks at the padding, unless the value was kept without any.
                let has_padding = self.raw.trail == 0 && len > 0;
                return if D::RULES.is_canonical() && has_padding {
                    d.finish().map(drop)
                } else {
                    Ok(())
                };
            }
            if self.is_enclosed() { at } else { at.next_multiple_of(8).max(8) }
        } else if D::RULES.is_text() || at == len {
            let end = d.finish()?;
            // The bytes of JSON are one value, and those of XML may be several.
            if !D::RULES.is_xml() || end == len {
                return Ok(());
            }
            end
        } else {
            at
        };
        let text = "bytes are left over after the value";
        if D::RULES.is_xml() {
            // They lie inside the value's element, where no fault admits them.
            return Err(cx.fail(ErrorKind::TrailingData, text, end));
        }
        cx.tolerate(Allow::TRAILING_DATA, ErrorKind::TrailingData, text, end)
    }
}
