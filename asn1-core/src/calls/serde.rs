//! `serde` for the values that keep an encoding.
//!
//! Kept bytes are written out again unread, so those that come in are checked here, by the
//! decoders of their rules.

use alloc::format;
use core::fmt;

use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Asn1Decode, DecodeOwned, Rules, decode};
use crate::allow::Allow;
use crate::codec::{
    Additions, Alternative, Context, Decoder as _, Raw, Remainder, RuleId, Shortfall, Suspended,
};
use crate::encoded;
use crate::encoded::check::{self, misfit, open_types, require, skip_bits};
use crate::error::{Error, ErrorKind};
use crate::kept::lazy::{LazyEnd, Origin};
use crate::kept::{
    Any, Lazy, Marks, Rest, UnknownAdditions, UnknownAlternative, UnknownItem, WithRaw,
};
use crate::options::Options;
use crate::types::ValueError;
use crate::types::serde::{Octets, SerdeStorage, Text, public};
use crate::walk::{Decoding, Described, Inlined, value};
use crate::wipe::Scratch;

const UNKNOWN_RULES: ValueError =
    ValueError::new("expected the name of encoding rules, such as DER");

/// Admits the faults that a sender can leave in the framing of kept bytes.
fn any_framing() -> Options {
    Options::new().allow(Allow::LONG_TAGS | Allow::EMPTY_VALUES)
}

/// Evaluates an expression with a type that stands for the `$rules`.
macro_rules! with_rules {
    ($rules:expr, $type:ident => $body:expr) => {
        super::with_rules!($rules, $type => $body, else Err(misfit()))
    };
}

/// Rules, as their abbreviation.
struct Name(RuleId);

impl Serialize for Name {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        match encoded::name_of(self.0) {
            Some(name) => serializer.serialize_str(name),
            None => Err(W::Error::custom("a failed `decode_into` left this value half written")),
        }
    }
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Text("the name of encoding rules", |text| {
            encoded::rules_named(text).map(Self).ok_or(UNKNOWN_RULES)
        }))
    }
}

/// Where kept bytes come from, as text: `DER`, or with every part `UPER:4+constraints`.
struct Source {
    rules: RuleId,
    /// The length of the contents of a string that are no whole encoding.
    bits: Option<usize>,
    /// What the decoder allowed in them.
    faults: Allow,
}

impl Source {
    fn new(rules: RuleId, bytes: &[u8], unused: Option<u8>, faults: Allow) -> Self {
        Self { rules, bits: unused.map(|unused| Shortfall::bit_len(bytes.len(), unused)), faults }
    }

    /// The unused bits of `bytes`, if they are said to be such contents.
    fn unused(&self, bytes: &[u8]) -> Result<Option<u8>, Error> {
        let unused = |bits| Shortfall::unused_of(self.rules, bytes.len(), bits).ok_or_else(misfit);
        self.bits.map(unused).transpose()
    }
}

impl Serialize for Source {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let Some(name) = encoded::name_of(self.rules) else {
            return Name(self.rules).serialize(serializer);
        };
        let bits = self.bits.map(|bits| format!(":{bits}")).unwrap_or_default();
        match self.faults {
            Allow::NONE => serializer.collect_str(&format_args!("{name}{bits}")),
            faults => serializer.collect_str(&format_args!("{name}{bits}+{faults}")),
        }
    }
}

impl<'de> Deserialize<'de> for Source {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_str(Text("the name of encoding rules", |text| {
            let (text, faults) = text.split_once('+').unwrap_or((text, ""));
            let (name, bits) = text.split_once(':').map_or((text, None), |(a, b)| (a, Some(b)));
            let bits = bits.map(str::parse).transpose().ok();
            let (rules, bits) = encoded::rules_named(name).zip(bits).ok_or(UNKNOWN_RULES)?;
            Ok(Self { rules, bits, faults: faults.parse()? })
        }))
    }
}

/// Octets, as hex digits in human-readable formats.
struct Hex<S>(S);

impl fmt::Display for Hex<&[u8]> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:x}", base16ct::HexDisplay(self.0))
    }
}

impl Serialize for Hex<&[u8]> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_bytes(self.0)
        }
    }
}

impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for Hex<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if !deserializer.is_human_readable() {
            return Octets::deserialize(deserializer).map(|Octets(storage)| Self(storage));
        }
        deserializer.deserialize_str(Text("hex digits in a string", |text| {
            let mut room = Scratch(alloc::vec![0; text.len() / 2]);
            let octets = base16ct::mixed::decode(text, &mut room.0).ok();
            S::copied(octets.ok_or(ValueError::new("expected pairs of hex digits"))?).map(Self)
        }))
    }
}

/// The name of the rules, and the bytes.
impl<S: AsRef<[u8]>> Serialize for Any<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        public::<S, _>()?;
        let (bytes, unused) = (self.bytes.as_ref(), Some(self.marks.unused()).filter(|it| *it > 0));
        let is_refused = self.marks.is_refused() && !self.marks.lacks_key();
        let faults = if is_refused { Allow::BAD_OPEN_TYPES } else { Allow::NONE };
        (Source::new(self.rules, bytes, unused, faults), Hex(bytes)).serialize(serializer)
    }
}

/// Checks the tags and lengths, or only the outer length of a value that was kept as a bad one.
impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for Any<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (source, Hex(bytes)) = <(Source, Hex<S>)>::deserialize(deserializer)?;
        let unused = source.unused(bytes.as_ref()).map_err(D::Error::custom)?.unwrap_or(0);
        let (rules, is_refused) = (Name(source.rules), source.faults == Allow::BAD_OPEN_TYPES);
        let marks = Marks::new(is_refused, unused);
        if rules.0 == RuleId::Unencoded || unused > 0 {
            let padding = bytes.as_ref().last().map_or(0, |last| last & !(0xff << (unused % 8)));
            require(padding == 0).map_err(D::Error::custom)?;
            return Ok(Self { rules: rules.0.of_contents(), marks, bytes });
        }
        with_rules!(rules.0, R => check::value::<R>(&any_framing(), bytes.as_ref(), is_refused))
            .map_err(D::Error::custom)?;
        Ok(Self { rules: rules.0, marks, bytes })
    }
}

/// Nothing if it is empty, or else the name of the rules if it has any, the bytes, whether they are
/// constructed, and in PER the length in bits less that of the bytes.
impl<S: AsRef<[u8]>> Serialize for Rest<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        public::<S, _>()?;
        let Remainder { rules, constructed, extra_bits } = self.kept;
        let parts = (rules.map(Name), Hex(self.octets()), constructed, extra_bits);
        (constructed || !self.is_empty()).then_some(parts).serialize(serializer)
    }
}

/// A field that is missing is empty.
impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for Rest<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = Option::<(Option<Name>, Hex<S>, bool, i8)>::deserialize(deserializer)?;
        let Some((rules, Hex(bytes), constructed, extra_bits)) = parts else {
            return Ok(Self::empty());
        };
        let rules = rules.map(|name| name.0);
        let most = if rules.is_some_and(RuleId::counts_bits) { 7 } else { 0 };
        require(extra_bits.unsigned_abs() <= most).map_err(D::Error::custom)?;
        Ok(Self { kept: Remainder { rules, constructed, extra_bits }, bytes: Some(bytes) })
    }
}

/// The value, the name of the rules, the bytes, their first bit, and the variant of an open type.
impl<T: Serialize, S: AsRef<[u8]>> Serialize for WithRaw<T, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        public::<S, _>()?;
        let (bytes, Raw { rules, lead, trail }) = (self.bytes.as_ref(), self.raw);
        let source = Source::new(rules, bytes, self.is_plain.then_some(trail), self.faults);
        (&self.value, source, Hex(bytes), lead, self.selected).serialize(serializer)
    }
}

/// Decodes the bytes again, with the faults that were allowed then, and refuses a value that is not theirs.
impl<'de, T, S> Deserialize<'de> for WithRaw<T, S>
where
    T: Deserialize<'de> + DecodeOwned + PartialEq,
    S: SerdeStorage<'de> + Described<Decoding>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        crate::impls::unwiped::check_decoded::<Self, T, S, Inlined>();
        let (value, source, Hex(bytes), lead, selected) =
            <(T, Source, Hex<S>, u8, u16)>::deserialize(deserializer)?;
        let octets = bytes.as_ref();
        let unused = source.unused(octets).map_err(D::Error::custom)?;
        let Source { rules, mut faults, .. } = source;
        let decode = |faults| with_rules!(rules, R => confirm::<R, T>(&value, octets, lead, unused, selected, faults));
        let mut found = decode(faults);
        // What version 0.1.0 stored does not say whether it was decoded leniently.
        if found.is_err()
            && faults == Allow::NONE
            && let Ok(lenient) = decode(Allow::LENIENT)
        {
            (found, faults) = (Ok(lenient), Allow::LENIENT);
        }
        let (raw, is_plain) = found.map_err(D::Error::custom)?;
        Ok(Self { value, bytes, raw, selected, is_plain, faults })
    }
}

/// The name of the rules, the bytes, the variant of an open type, and four numbers that place the
/// value in the bytes. The limits and the offset of the call that read it are left out.
impl<T, S: AsRef<[u8]>> Serialize for Lazy<T, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        public::<S, _>()?;
        let Origin { call, raw, extent, head } = self.origin;
        let place = (extent as u8, raw.lead, raw.trail, head);
        let source = Source { rules: raw.rules, bits: None, faults: call.allow };
        (source, Hex(self.bytes.as_ref()), call.selected, place).serialize(serializer)
    }
}

/// Checks the outer length, or that JSON or XML is well formed. [`Lazy::get`] checks the rest, with the
/// default limits and the faults that were allowed.
impl<'de, T, S> Deserialize<'de> for Lazy<T, S>
where
    T: Asn1Decode<'static>,
    S: SerdeStorage<'de> + Described<Decoding>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use LazyEnd::{Absent, Enclosed, Exact, Message, Octets, Short, Tagged};
        crate::impls::unwiped::check_decoded::<Self, T, S, Inlined>();
        let (source, Hex(bytes), selected, (extent, lead, trail, head)) =
            <(Source, Hex<S>, u16, (u8, u8, u8, u16))>::deserialize(deserializer)?;
        let rules = source.rules;
        let (octets, raw) = (bytes.as_ref(), Raw { rules, lead, trail });
        let extent =
            [Tagged, Exact, Message, Enclosed, Absent, Octets, Short].get(usize::from(extent));
        let extent = *extent.ok_or_else(|| D::Error::custom(misfit()))?;
        let fits = match (rules.family(), extent) {
            (_, Absent) => T::__FLAGS.optional,
            (rules, Short) => {
                let bits = Shortfall::bit_len(octets.len(), trail);
                lead == 0 && Shortfall::unused_of(rules, octets.len(), bits) == Some(trail)
            }
            (RuleId::Aper, _) => lead < 8 && trail <= 8,
            (RuleId::Uper, _) => lead == 0 && trail <= 8,
            _ if (lead, trail) != (0, 0) => false,
            (RuleId::Ber, Enclosed) | (RuleId::Oer, _) => true,
            (RuleId::Ber, _) => crate::ber::header::skip(octets, 0) == Ok(octets.len()),
            _ => with_rules!(rules, R => Any::from_encoded::<R>(octets)).is_ok(),
        };
        require(fits && source.bits.is_none()).map_err(D::Error::custom)?;
        let mut call = Suspended::start(octets.len());
        (call.selected, call.allow) = (selected, source.faults);
        Ok(Self::from_parts(bytes, Origin { call, raw, extent, head }))
    }
}

/// Checks that `bytes` are an encoding of `expected`, or with `unused` bits the contents of a string
/// that are. Tells how they are to be read, and whether they are no whole encoding.
fn confirm<R: Rules, T: DecodeOwned + PartialEq>(
    expected: &T,
    bytes: &[u8],
    lead: u8,
    unused: Option<u8>,
    selected: u16,
    faults: Allow,
) -> Result<(Raw, bool), Error> {
    #[cfg(feature = "zeroize")]
    type Copied = crate::Secret<crate::types::Owned>;
    #[cfg(not(feature = "zeroize"))]
    type Copied = crate::types::Owned;

    require(lead == 0 || (R::ID.is_aligned() && lead < 8))?;
    let field = const { <T as Described<Decoding>>::__SHAPE.field };
    let retagged;
    let mut bytes = bytes;
    if R::ID.family() == RuleId::Ber && unused.is_none() {
        // They have the tag of the field that they were received in.
        check::value::<R>(&any_framing(), bytes, true)?;
        retagged = Scratch(crate::ber::retagged(field.tag, bytes));
        bytes = &retagged.0;
    }
    let attempt = |field| {
        let cx = Context::new(&Options::new().allow(faults), R::ID, bytes);
        cx.selected.set(selected);
        let walked: Result<WithRaw<T, Copied>, _> = if let Some(unused) = unused {
            let d = &mut R::decoder(&cx);
            d.resume_contents(unused);
            value::read_field::<_, _, Inlined>(d, field)
        } else {
            let read = decode::run::<R, WithRaw<T, Copied>>(&cx, false, |d| {
                skip_bits(d, lead.into())?;
                value::read_field::<_, _, Inlined>(d, field)
            });
            read.map(|(found, _)| found)
        };
        let found = walked.map_err(|_| cx.take_error(<T as Described<Decoding>>::__NAME))?;
        if found.value != *expected {
            return Err(Error::whole(ErrorKind::Rejected, "the kept bytes hold another value"));
        }
        require(!faults.contains(Allow::TRAILING_DATA) || found.as_bytes().len() == bytes.len())?;
        require(found.is_plain == unused.is_some()).map(|()| (found.raw, found.is_plain))
    };
    // An open type has a length in some places and none in others.
    attempt(field).or_else(|_| attempt(const { <T as Described<Decoding>>::__SHAPE.field.bare() }))
}

/// Nothing, or the name of the rules, the bytes, and three numbers that place the additions in them.
impl<S: AsRef<[u8]>> Serialize for UnknownAdditions<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        public::<S, _>()?;
        let parts = self.kept.as_ref().map(|(kept, bytes)| {
            (Name(kept.rules), Hex(bytes.as_ref()), kept.lead() as u8, kept.count, kept.tail)
        });
        parts.serialize(serializer)
    }
}

/// Checks the framing of the additions, but not that the type around them does not know them.
impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for UnknownAdditions<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = Option::<(Name, Hex<S>, u8, u16, u32)>::deserialize(deserializer)?;
        let Some((rules, Hex(bytes), lead, count, tail)) = parts else { return Ok(Self::new()) };
        let trail = with_rules!(rules.0, R => {
            additions::<R>(bytes.as_ref(), lead.into(), count.into(), tail as usize)
        });
        let margins = trail.map_err(D::Error::custom)? | lead << 4;
        Ok(Self { kept: Some((Additions { rules: rules.0, margins, count, tail }, bytes)) })
    }
}

/// Checks the parts of an [`Additions`], and gives the bits after the last addition.
fn additions<R: Rules>(bytes: &[u8], lead: usize, count: usize, tail: usize) -> Result<u8, Error> {
    // X.691 11.9.3.8: 16K presence bits would need fragments, which no decoder here takes.
    require(count < 16384 || !R::ID.counts_bits())?;
    if bytes.is_empty() {
        return require((lead, tail) == (0, 0)).map(|()| 0);
    }
    if !R::ID.frames_open_types() {
        require((lead, count, tail) == (0, 0, 0))?;
        if R::ID == RuleId::Jer {
            require(bytes.starts_with(b"\""))?;
            return Any::from_encoded::<R>([b"{", bytes, b"}"].concat()).map(|_| 0);
        }
        if R::ID.is_xml() {
            require(bytes.starts_with(b"<"))?;
            return Any::from_encoded::<R>(bytes).map(|_| 0);
        }
        return check::elements::<R>(&any_framing(), bytes).map(|()| 0);
    }
    let is_aligned = tail.is_multiple_of(8) || R::ID.family() == RuleId::Uper;
    require(lead < 8 && lead + count <= tail && tail / 8 < bytes.len() && is_aligned)?;
    let present = (lead..lead + count).filter(|bit| bytes[bit / 8] << (bit % 8) >= 0x80).count();
    open_types::<R>(&any_framing(), &bytes[tail / 8..], tail % 8, present)
}

/// The name of the rules, the bytes, and in PER the alternative's place among the additions.
impl<S: AsRef<[u8]>> Serialize for UnknownAlternative<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        public::<S, _>()?;
        (Name(self.kept.rules), Hex(self.bytes.as_ref()), self.kept.index).serialize(serializer)
    }
}

/// Checks the framing of the alternative, but not that the type around it does not know it.
impl<'de, S: SerdeStorage<'de>> Deserialize<'de> for UnknownAlternative<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (rules, Hex(bytes), index) = <(Name, Hex<S>, u32)>::deserialize(deserializer)?;
        require(index == 0 || rules.0.counts_bits()).map_err(D::Error::custom)?;
        with_rules!(rules.0, R => check::alternative::<R>(&any_framing(), bytes.as_ref()))
            .map_err(D::Error::custom)?;
        Ok(Self { kept: Alternative { rules: rules.0, index }, bytes })
    }
}

/// A number, and whether that is the item's place among the additions.
impl Serialize for UnknownItem {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        (self.number, self.indexed).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for UnknownItem {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (number, indexed) = <(i64, bool)>::deserialize(deserializer)?;
        if indexed && u32::try_from(number).is_err() {
            return Err(D::Error::custom("the place of an item must fit 32 unsigned bits"));
        }
        Ok(Self { number, indexed })
    }
}
