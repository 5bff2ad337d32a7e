//! The encoding rules, as types.

use core::fmt::Debug;
use core::marker::PhantomData;

use crate::ber;
use crate::codec::{Backend, Context, Output, RuleId};
#[cfg(feature = "jer")]
use crate::jer;
use crate::oer;
use crate::per;
#[cfg(feature = "alloc")]
use crate::per::sorting as canonical_per;
#[cfg(feature = "xer")]
use crate::xer;

/// A set of encoding rules, for code that is generic over them. Only this crate implements it.
///
/// ```
/// use asn1_core::{Asn1Encode, Cer, Der, Error, Rules};
///
/// fn size<R: Rules>(value: &impl Asn1Encode) -> Result<String, Error> {
///     Ok(format!("{} bytes in {}", value.encoded_len::<R>()?, R::NAME))
/// }
///
/// assert_eq!(size::<Der>(&(1, true))?, "8 bytes in DER");
/// assert_eq!(size::<Cer>(&(1, true))?, "10 bytes in CER");
/// # Ok::<(), Error>(())
/// ```
pub trait Rules: Backend + Debug + Default {
    /// The usual abbreviation, such as `DER`.
    const NAME: &'static str;
}

macro_rules! rules {
    ($($(#[$doc:meta])* $name:ident, $text:literal, $family:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
        pub struct $name;

        impl Rules for $name {
            const NAME: &'static str = $text;
        }

        codec!($name, $name, $family, false);
        codec!(CompactBackend<$name>, $name, $family, true);
    )*};
}

macro_rules! watch {
    (Caper) => {
        usize
    };
    ($other:ident) => {
        ()
    };
}

macro_rules! codec {
    ($type:ty, $name:ident, $family:ident, $compact:literal) => {
        impl Backend for $type {
            const ID: RuleId = RuleId::$name;
            const COMPACT: bool = $compact;

            type Compact = CompactBackend<$name>;
            type Watch = watch!($name);
            type Encoder<'o, 'b: 'o> = $family::Writer<'o, 'b, Self>;
            type Decoder<'c, 'de: 'c> = $family::Reader<'c, 'de, Self>;

            #[inline(always)]
            fn encoder<'o, 'b>(output: &'o mut Output<'b>) -> Self::Encoder<'o, 'b> {
                $family::Writer::new(output)
            }

            #[inline(always)]
            fn decoder<'c, 'de>(cx: &'c Context<'de>) -> Self::Decoder<'c, 'de> {
                $family::Reader::new(cx)
            }
        }
    };
}

/// The rules `R` with small code in place of fast code.
///
/// The types are the same, and so are the bytes, the checks and the errors. Where `R` inlines the
/// code for each field, this calls code that all fields share. Types marked `#[asn1(hot)]` stay
/// inlined.
///
/// ```
/// use asn1_core::{Asn1Decode, Asn1Encode, Compact, Der};
///
/// let bytes = (5, true).encode::<Compact<Der>>()?;
/// assert_eq!(bytes, b"\x30\x06\x02\x01\x05\x01\x01\xff");
/// assert_eq!(<(u8, bool)>::decode::<Compact<Der>>(&bytes)?, (5, true));
/// # Ok::<(), asn1_core::Error>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
pub struct Compact<R>(PhantomData<R>);

/// What [`Compact`] stands for, once its rules are known.
#[derive(Clone, Copy)]
pub struct CompactBackend<R>(PhantomData<R>);

impl<R: Rules> Rules for Compact<R> {
    const NAME: &'static str = R::NAME;
}

impl<R: Rules> Backend for Compact<R> {
    const ID: RuleId = R::ID;
    const COMPACT: bool = true;

    type Compact = R::Compact;
    type Watch = R::Watch;
    type Encoder<'o, 'b: 'o> = <R::Compact as Backend>::Encoder<'o, 'b>;
    type Decoder<'c, 'de: 'c> = <R::Compact as Backend>::Decoder<'c, 'de>;

    #[inline(always)]
    fn encoder<'o, 'b>(output: &'o mut Output<'b>) -> Self::Encoder<'o, 'b> {
        R::Compact::encoder(output)
    }

    #[inline(always)]
    fn decoder<'c, 'de>(cx: &'c Context<'de>) -> Self::Decoder<'c, 'de> {
        R::Compact::decoder(cx)
    }
}

rules! {
    /// The Basic Encoding Rules (X.690).
    ///
    /// The decoder accepts every form. The encoder writes definite lengths, and keeps a SET OF in
    /// its order and a time in its zone.
    Ber, "BER", ber;
    /// The Distinguished Encoding Rules (X.690). The decoder accepts only the canonical form.
    Der, "DER", ber;
    /// The Canonical Encoding Rules (X.690): indefinite lengths, and strings in segments of 1000
    /// octets. The decoder accepts only that form.
    Cer, "CER", ber;
    /// The basic Octet Encoding Rules (X.696): whole octets, and no tags but those of a CHOICE.
    ///
    /// The decoder accepts every form. The encoder writes the canonical one, except that it keeps
    /// a SET OF in its order and a time in its zone.
    Oer, "OER", oer;
    /// The canonical Octet Encoding Rules (X.696). The decoder accepts only the canonical form.
    ///
    /// A SET OF of more than 16 elements is sorted fastest with a spare byte of buffer for each. In
    /// a slice without that room, unsorted elements are encoded a logarithmic number of times.
    Coer, "COER", oer;
    /// The aligned variant of the basic Packed Encoding Rules (X.691).
    ///
    /// A reference can point into the input wherever its octets are aligned and whole.
    Aper, "APER", per;
    /// The unaligned variant of the basic Packed Encoding Rules (X.691).
    ///
    /// A reference never points into the input: use `Cow`, an owned type or an arena.
    Uper, "UPER", per;
}

#[cfg(feature = "alloc")]
rules! {
    /// The aligned variant of the canonical Packed Encoding Rules (X.691). The decoder accepts only
    /// the canonical form, with zeros as padding.
    ///
    /// The bytes are those of [`Aper`], except that a SET OF is sorted. That takes the heap, even
    /// when encoding into a slice.
    Caper, "CAPER", canonical_per;
    /// The same for [`Uper`].
    ///
    /// ```
    /// use asn1_core::{Asn1Decode, Asn1Encode, Cuper, Uper};
    /// use std::collections::HashSet;
    ///
    /// let set = HashSet::from([9_u8, 2, 5]);
    /// assert_eq!(set.encode::<Cuper>()?, [3, 2, 5, 9]);
    /// assert_eq!(HashSet::decode::<Uper>(&[3, 9, 2, 5])?, set);
    /// assert!(HashSet::<u8>::decode::<Cuper>(&[3, 9, 2, 5]).is_err());
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    Cuper, "CUPER", canonical_per;
}

#[cfg(feature = "jer")]
rules! {
    /// The JSON Encoding Rules (X.697), without encoding instructions.
    ///
    /// The encoder writes no white space. The decoder takes the members of an object in any order,
    /// and a byte-order mark. A reference never points into the input: use `Cow`, an owned type or
    /// an arena.
    ///
    /// ```
    /// use asn1_core::{Asn1Decode, Asn1Encode, Jer};
    ///
    /// #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    /// struct Probe { serial_number: u128, key: Vec<u8> }
    ///
    /// let probe = Probe { serial_number: 1 << 70, key: vec![0xca, 0xfe] };
    /// let json = br#"{"serialNumber":1180591620717411303424,"key":"CAFE"}"#;
    /// assert_eq!(probe.encode::<Jer>()?, json);
    /// assert_eq!(Probe::decode::<Jer>(json)?, probe);
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    Jer, "JER", jer;
}

#[cfg(feature = "xer")]
rules! {
    /// The basic XML Encoding Rules (X.693), without encoding instructions.
    ///
    /// The encoder writes no white space. The decoder takes a declaration, comments and CDATA, and
    /// refuses a DOCTYPE. A reference never points into the input: use `Cow`, an owned type or an
    /// arena.
    ///
    /// ```
    /// use asn1_core::{Asn1Decode, Asn1Encode, Xer};
    ///
    /// #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    /// struct Probe { is_on: bool, levels: Vec<u16> }
    ///
    /// let probe = Probe { is_on: true, levels: vec![7] };
    /// let xml = b"<Probe><isOn><true/></isOn><levels><INTEGER>7</INTEGER></levels></Probe>";
    /// assert_eq!(probe.encode::<Xer>()?, xml);
    /// assert_eq!(Probe::decode::<Xer>(xml)?, probe);
    /// # Ok::<(), asn1_core::Error>(())
    /// ```
    Xer, "XER", xer;
    /// The canonical XML Encoding Rules (X.693). The decoder accepts only the canonical form.
    ///
    /// Every DEFAULT is written, a SET OF is sorted, and a time is in UTC.
    Cxer, "CXER", xer;
}

/// Evaluates `$body` with `$type` as the compact form of the binary `$rules`, or else `$other`.
macro_rules! with_binary_rules {
    ($rules:expr, $type:ident => $body:expr, else $other:expr) => {
        $crate::calls::with_binary_rules!(
            @[Ber Der Cer Aper Uper Oer Coer] [Caper Cuper] $rules, $type => $body, else $other
        )
    };
    (@[$($name:ident)*] [$($heap:ident)*] $rules:expr, $type:ident => $body:expr, else $other:expr) => {
        match $rules {
            $($crate::codec::RuleId::$name => {
                type $type = $crate::calls::Compact<$crate::calls::$name>;
                $body
            })*
            $(#[cfg(feature = "alloc")]
            $crate::codec::RuleId::$heap => {
                type $type = $crate::calls::Compact<$crate::calls::$heap>;
                $body
            })*
            _ => $other,
        }
    };
}

/// The same for any `$rules`.
macro_rules! with_rules {
    ($rules:expr, $type:ident => $body:expr, else $other:expr) => {
        match $rules {
            #[cfg(feature = "jer")]
            $crate::codec::RuleId::Jer => {
                type $type = $crate::calls::Compact<$crate::calls::Jer>;
                $body
            }
            #[cfg(feature = "xer")]
            $crate::codec::RuleId::Xer => {
                type $type = $crate::calls::Compact<$crate::calls::Xer>;
                $body
            }
            #[cfg(feature = "xer")]
            $crate::codec::RuleId::Cxer => {
                type $type = $crate::calls::Compact<$crate::calls::Cxer>;
                $body
            }
            rules => $crate::calls::with_binary_rules!(rules, $type => $body, else $other),
        }
    };
}

pub(crate) use {with_binary_rules, with_rules};
