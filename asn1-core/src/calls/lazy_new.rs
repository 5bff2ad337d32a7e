//! The calls that make a `Lazy` from a value.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

use super::{Asn1Encode, Rules, encode};
use crate::codec::{Encoder, Output, Step, Suspended};
use crate::error::Error;
use crate::impls::lazy::{is_open, is_tagged};
use crate::kept::lazy::{Lazy, LazyEnd, Origin};
use crate::options::Options;
use crate::spec::Tag;
use crate::walk::open::{Keyed, Matches};
use crate::walk::variant::Index;
use crate::walk::{Encoding, Inlined, value};
use crate::wipe;

#[cfg(feature = "alloc")]
impl<T: Asn1Encode> Lazy<T> {
    /// Encodes `value` in the rules `R`. An `open` enum keeps the key of its variant.
    ///
    /// It does not compile for a `T` that holds a `Secret`, for which there is `new_secret`.
    ///
    /// ```
    /// use asn1_core::{Asn1Encode, Lazy, Uper};
    ///
    /// let pair = (true, Lazy::new::<Uper>(&0x5a_u8)?);
    /// assert_eq!(pair.encode::<Uper>()?, [0b1_0101101, 0b0_0000000]);
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode`].
    pub fn new<R: Rules>(value: &T) -> Result<Self, Error> {
        crate::impls::unwiped::check_encoded::<Self, T>();
        Source { value, selected: own_variant(value) }.to_vec::<R, _>()
    }

    /// The same for a list or a `Containing` of an `open` enum, whose key is `key`.
    ///
    /// ```
    /// use asn1_core::{Asn1Encode, Der, Lazy};
    ///
    /// #[derive(Asn1Encode)]
    /// #[asn1(open = u8)]
    /// enum Setting {
    ///     #[asn1(key = 1)]
    ///     Enabled(bool),
    /// }
    ///
    /// let values = Lazy::new_for::<Der, _>(&1, &vec![Setting::Enabled(true)])?;
    /// assert_eq!(values.as_bytes(), b"\x30\x03\x01\x01\xff");
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode`].
    pub fn new_for<R: Rules, K>(key: &(impl Matches<K> + ?Sized), value: &T) -> Result<Self, Error>
    where
        T: Keyed<Encoding, K>,
    {
        crate::impls::unwiped::check_encoded::<Self, T>();
        Source { value, selected: T::__select(key) }.to_vec::<R, _>()
    }
}

#[cfg(all(feature = "alloc", feature = "zeroize"))]
impl<T: Asn1Encode> Lazy<T, crate::Secret<Vec<u8>>> {
    /// Like [`Lazy::new`], with bytes that are wiped.
    ///
    /// ```
    /// use asn1_core::{Der, Lazy, Secret};
    ///
    /// let pin = Lazy::new_secret::<Der>(&Secret::new(*b"1234"))?;
    /// assert_eq!(pin.as_bytes(), b"\x04\x041234");
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode`].
    pub fn new_secret<R: Rules>(value: &T) -> Result<Self, Error> {
        Source { value, selected: own_variant(value) }.to_vec::<R, _>()
    }

    /// Like [`Lazy::new_for`], with bytes that are wiped.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode`].
    pub fn new_secret_for<R: Rules, K>(
        key: &(impl Matches<K> + ?Sized),
        value: &T,
    ) -> Result<Self, Error>
    where
        T: Keyed<Encoding, K>,
    {
        Source { value, selected: T::__select(key) }.to_vec::<R, _>()
    }
}

impl<'a, T: Asn1Encode> Lazy<T, &'a [u8]> {
    /// Encodes `value` in the rules `R` to the front of `buffer`, without touching the heap.
    ///
    /// `Aper` needs room for the encoding twice, and one byte more, to find where its padding is.
    ///
    /// ```
    /// use asn1_core::{Lazy, Oer};
    ///
    /// let mut buffer = [0; 8];
    /// assert_eq!(Lazy::new_in_slice::<Oer>(&0x0102_u16, &mut buffer)?.as_bytes(), [1, 2]);
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode_to_slice`].
    pub fn new_in_slice<R: Rules>(value: &T, buffer: &'a mut [u8]) -> Result<Self, Error> {
        Source { value, selected: own_variant(value) }.to_slice::<R>(buffer)
    }

    /// The same for a list or a `Containing` of an `open` enum, whose key is `key`.
    ///
    /// # Errors
    ///
    /// Those of [`Asn1Encode::encode_to_slice`].
    pub fn new_in_slice_for<R: Rules, K>(
        key: &(impl Matches<K> + ?Sized),
        value: &T,
        buffer: &'a mut [u8],
    ) -> Result<Self, Error>
    where
        T: Keyed<Encoding, K>,
    {
        Source { value, selected: T::__select(key) }.to_slice::<R>(buffer)
    }
}

/// What the key of `value` selects, if it is an `open` enum.
fn own_variant<T: Asn1Encode>(value: &T) -> u16 {
    const {
        assert!(
            !T::__FLAGS.keyed || (T::__STRUCTURE.is_derived() && is_open::<Encoding, T>()),
            "the `open` enum in this value needs a key: use `Lazy::new_for`"
        );
    }
    if !T::__FLAGS.keyed {
        return 0;
    }
    let index = value.__fields(Index);
    if index < T::__TABLE.entries.len() { index as u16 } else { u16::MAX }
}

/// A value to be encoded, and the variant of any open type in it.
struct Source<'v, T> {
    value: &'v T,
    selected: u16,
}

impl<T: Asn1Encode> Source<'_, T> {
    #[cfg(feature = "alloc")]
    fn to_vec<R: Rules, S>(&self) -> Result<Lazy<T, S>, Error>
    where
        S: Asn1Encode + From<Vec<u8>> + AsMut<[u8]>,
    {
        let mut output = super::kept::output_for::<R, S>();
        let (end, bits) = self.encode::<R>(&mut output, 0)?;
        let mut bytes = S::from(output.take_vec(end));
        let mut spare = S::from(alloc::vec![0; if Self::can_move::<R>() { end + 1 } else { 0 }]);
        let origin = self.origin::<R>(bytes.as_mut(), bits, spare.as_mut())?;
        Ok(Lazy::from_parts(bytes, origin))
    }

    fn to_slice<'a, R: Rules>(&self, buffer: &'a mut [u8]) -> Result<Lazy<T, &'a [u8]>, Error> {
        let ((end, bits), must_wipe) = {
            let mut output = Output::fixed(&Options::new(), R::ID, buffer);
            (self.encode::<R>(&mut output, 0)?, output.must_wipe())
        };
        let needed = if Self::can_move::<R>() { 2 * end + 1 } else { end };
        if needed > buffer.len() {
            if must_wipe {
                wipe::bytes(buffer);
            }
            return Err(encode::buffer_full(needed, buffer.len(), R::ID.counts_bits()));
        }
        let (bytes, spare) = buffer.split_at_mut(end);
        let origin = self.origin::<R>(bytes, bits, spare)?;
        wipe::bytes(&mut spare[..needed - end]);
        Ok(Lazy::from_parts(bytes, origin))
    }

    /// Whether the value may have to be written at a place where its padding differs.
    const fn can_move<R: Rules>() -> bool {
        R::ID.is_aligned() && !is_open::<Encoding, T>()
    }

    /// Encodes the value after `lead` bits. Gives where the message ends, and the value's length.
    #[inline(never)]
    fn encode<R: Rules>(
        &self,
        output: &mut Output<'_>,
        lead: usize,
    ) -> Result<(usize, usize), Error> {
        output.selected.set(self.selected);
        let written = self.write(R::encoder(output), lead);
        output.wipe_from(written.as_ref().map_or(0, |(end, _)| *end));
        written.map_err(|_| output.take_error(T::__NAME))
    }

    fn write<E: Encoder>(&self, mut e: E, lead: usize) -> Step<(usize, usize)> {
        if T::__FLAGS.optional && !self.value.__is_present() {
            return self.value.__write_absent(&mut e).map(|()| (0, 0));
        }
        (0..lead).for_each(|_| e.boolean(Tag::NONE, false));
        let field = const { T::__SHAPE.field.bare() };
        value::write_field::<Encoding, T, E, Inlined>(self.value, &mut e, field)?;
        let len = e.position() - lead;
        Ok((e.finish(), len))
    }

    /// Describes `bytes`, which hold the value in so many `bits`.
    fn origin<R: Rules>(
        &self,
        bytes: &[u8],
        bits: usize,
        spare: &mut [u8],
    ) -> Result<Origin, Error> {
        let extent = match () {
            () if T::__FLAGS.optional && !self.value.__is_present() => LazyEnd::Absent,
            () if is_tagged::<Encoding, T>(R::ID) => LazyEnd::under(T::__SHAPE.field.tag),
            () if is_open::<Encoding, T>() && !R::ID.is_text() => LazyEnd::Enclosed,
            () => LazyEnd::Exact,
        };
        let mut origin = Origin::new(Suspended::start(bytes.len()), R::ID, extent);
        origin.call.selected = self.selected;
        if R::ID.counts_bits() {
            origin.raw.trail = (8 * bytes.len() - bits) as u8;
        }
        if Self::can_move::<R>() {
            origin.head = self.head::<R>(bytes, bits, spare)?;
        }
        Ok(origin)
    }

    /// Finds the first padding of aligned PER, from how the encoding changes as it starts later.
    fn head<R: Rules>(&self, bytes: &[u8], bits: usize, spare: &mut [u8]) -> Result<u16, Error> {
        // Shift the value a bit at a time. Each shift shortens its first padding by one, until the
        // padding is gone.
        let mut padding = 0;
        let longer = loop {
            let mut output = Output::fixed(&Options::new(), R::ID, spare);
            match self.encode::<R>(&mut output, padding + 1)?.1 {
                len if len < bits => padding += 1,
                len => break len > bits,
            }
        };
        // Eight bits later the value is as it was, so the padding cannot have grown.
        let (lead, common) = match (longer, padding) {
            (false, 0) => return Ok(Origin::UNPADDED),
            (true, _) => (padding + 1, padding),
            (false, _) => {
                self.encode::<R>(&mut Output::fixed(&Options::new(), R::ID, spare), 1)?;
                (1, padding - 1)
            }
        };
        // The two encodings agree up to the end of their shared padding. Octets of zeros that
        // follow it can be counted to the head, since they give the same bits before it as after
        // it.
        let bit =
            |bytes: &[u8], at: usize| bytes.get(at / 8).map(|octet| octet << (at % 8) >= 0x80);
        let most = bits - (padding - common);
        let same = (0..most).take_while(|at| bit(bytes, *at) == bit(spare, lead + at)).count();
        let head = ((same - common + padding) & !7) - padding;
        Ok(u16::try_from(head)
            .ok()
            .filter(|head| *head < Origin::UNPADDED)
            .unwrap_or(Origin::UNKNOWN_HEAD))
    }
}
