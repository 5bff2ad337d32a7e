//! The encoding rules, as types.

use core::fmt::Debug;

use crate::ber;
use crate::codec::{Codec, Context, Output, RuleId};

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
pub trait Rules: Codec + Debug + Default {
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

        impl Codec for $name {
            const ID: RuleId = RuleId::$name;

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
    )*};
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
}
