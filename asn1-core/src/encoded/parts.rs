//! The fields as a notation has read them, and the checks that make kept bytes of them again.

use alloc::vec::Vec;

use super::check::{self, misfit};
use crate::allow::Allow;
use crate::calls::with_binary_rules;
use crate::codec::{
    Additions, Alternative, Context, Fail, Picked, Raw, Remainder, RuleId, Shortfall, Step,
};
use crate::error::{Error, ErrorKind};
use crate::options::Options;
use crate::spec::Items;

pub(crate) const FIELDS: [&str; 9] =
    ["kind", "rules", "hex", "lead", "bits", "index", "number", "constructed", "present"];

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Kind {
    #[default]
    Value,
    Rest,
    Additions,
    Alternative,
    Item,
}

impl Kind {
    fn named(name: &str) -> Option<Self> {
        match name {
            "rest" => Some(Self::Rest),
            "additions" => Some(Self::Additions),
            "alternative" => Some(Self::Alternative),
            "item" => Some(Self::Item),
            _ => None,
        }
    }
}

/// The octets of `hex` stay with the notation. Each method takes the fields that its kind has, and
/// refuses any other.
#[derive(Default)]
pub(crate) struct Parts {
    /// The offset of the item, for errors.
    pub at: usize,
    /// The levels of nesting that are left.
    pub depth: u32,
    pub kind: Kind,
    pub rules: Option<RuleId>,
    pub has_hex: bool,
    pub lead: Option<i64>,
    pub bits: Option<i64>,
    pub constructed: Option<bool>,
    pub present: Option<Vec<bool>>,
    pub index: Option<i64>,
    pub number: Option<i64>,
}

impl Parts {
    /// Sets a field that is a word or a number, or says what is wrong with `text`.
    pub(crate) fn set(&mut self, name: &str, text: &str) -> Result<(), &'static str> {
        let number = || text.parse().map(Some).map_err(|_| "expected a number of at most 64 bits");
        match name {
            "lead" => self.lead = number()?,
            "bits" => self.bits = number()?,
            "index" => self.index = number()?,
            "number" => self.number = number()?,
            "kind" => {
                self.kind =
                    Kind::named(text).ok_or("expected rest, additions, alternative or item")?
            }
            "rules" => {
                self.rules = Some(
                    super::rules_named(text).ok_or("expected the name of rules, such as DER")?,
                )
            }
            _ => {
                let bits: Option<_> =
                    text.chars().map(|digit| Some(digit.to_digit(2)? == 1)).collect();
                self.present = Some(bits.ok_or("expected zeros and ones")?);
            }
        }
        Ok(())
    }

    /// The limits and the faults of the call, for a decoder of the bytes.
    pub(crate) fn options(&self, cx: &Context<'_>) -> Options {
        // What follows a value in them would be taken for the next one.
        let mut options = Options::new().allow(cx.allow.get().difference(Allow::TRAILING_DATA));
        (options.max_depth, options.contents_check) = (self.depth, cx.contents_check);
        options
    }

    fn refuse(&self, cx: &Context<'_>, text: &'static str) -> Fail {
        cx.fail(ErrorKind::Malformed, text, self.at)
    }

    /// Checks that this is a `kind`, that it `is_whole`, and that all its fields have been taken.
    fn finish(&self, cx: &Context<'_>, kind: Kind, is_whole: bool) -> Step {
        let numbers = [self.lead, self.bits, self.index, self.number];
        let has_more = numbers != [None; 4] || self.constructed.is_some() || self.present.is_some();
        if self.kind != kind {
            Err(self.refuse(cx, "this `kind` of `_encoded` cannot stand here"))
        } else if !is_whole || has_more || self.has_hex == (kind == Kind::Item) {
            Err(self.refuse(cx, "the fields of `_encoded` do not suit its kind and its rules"))
        } else {
            Ok(())
        }
    }

    /// Reports what is wrong with the bytes as an error at the item.
    fn relay(&self, cx: &Context<'_>, checked: Result<(), Error>) -> Step {
        const TEXT: &str = "the bytes of `_encoded` are not valid in its rules";
        let Err(error) = checked else { return Ok(()) };
        if error.kind() == ErrorKind::DepthLimit {
            return Err(cx.too_deep(self.at));
        }
        let message = alloc::format!("{TEXT}: {}", error.reason());
        cx.fail_described(ErrorKind::Malformed, TEXT, &message, self.at);
        Err(error.lifted_by().map_or(Fail, |fault| cx.suggest(fault)))
    }

    fn has_rules(&self, test: fn(RuleId) -> bool) -> bool {
        self.rules.is_some_and(test)
    }

    /// The rules, which `finish` has shown to be there.
    fn rules(&self) -> RuleId {
        self.rules.unwrap_or(RuleId::Torn)
    }

    /// The length in bits of `hex`, as the contents of a BIT STRING.
    pub(crate) fn bit_len(&self, hex: &[u8]) -> usize {
        self.bits.and_then(|bits| bits.try_into().ok()).unwrap_or(hex.len().saturating_mul(8))
    }

    /// The unused bits of `hex`, if it is said to be the contents of a string.
    pub(crate) fn unused(&mut self, hex: &[u8]) -> Option<u8> {
        let unused = Shortfall::unused_of(self.rules?, hex.len(), self.bits?.try_into().ok()?)?;
        self.bits = None;
        Some(unused)
    }

    /// A whole value that is still to be checked, by decoding it.
    pub(crate) fn typed(&mut self, cx: &Context<'_>) -> Step<Raw> {
        let is_aligned = self.has_rules(RuleId::is_aligned);
        let lead = self.lead.take_if(|lead| is_aligned && (0..8).contains(lead)).unwrap_or(0);
        self.finish(cx, Kind::Value, self.rules.is_some())?;
        Ok(Raw { lead: lead as u8, ..Raw::whole(self.rules()) })
    }

    /// A value of unknown type. Only if it is `bare` can it be octets that are no encoding, and the
    /// call is told their unused bits.
    pub(crate) fn any(
        mut self,
        cx: &Context<'_>,
        hex: &[u8],
        bare: bool,
        refused: bool,
    ) -> Step<RuleId> {
        let unused = if bare { self.unused(hex).unwrap_or(0) } else { 0 };
        self.finish(cx, Kind::Value, self.rules.is_some())?;
        if unused > 0 {
            cx.shortfall.set(Shortfall::of(unused));
            return Ok(self.rules().of_contents());
        }
        let checked = with_binary_rules!(
            self.rules(), R => check::value::<R>(&self.options(cx), hex, refused),
            else check::require(bare && self.rules() == RuleId::Unencoded)
        );
        self.relay(cx, checked).map(|()| self.rules())
    }

    pub(crate) fn rest(mut self, cx: &Context<'_>, hex: &[u8]) -> Step<Remainder> {
        let (is_per, len) = (self.has_rules(RuleId::counts_bits), 8 * hex.len() as i64);
        let bits = self.bits.take_if(|bits| is_per && len > 0 && bits.abs_diff(len) < 8);
        let is_ber = self.rules.is_none_or(|rules| rules.family() == RuleId::Ber);
        let constructed = self.constructed.take_if(|_| is_ber).unwrap_or(false);
        let is_binary = !self.has_rules(|rules| rules.is_text() || rules == RuleId::Unencoded);
        self.finish(cx, Kind::Rest, is_binary)?;
        // Under a definite length it may be any octets. In CER they could end what holds them.
        if self.rules == Some(RuleId::Cer) {
            type R = crate::calls::Compact<crate::calls::Cer>;
            self.relay(cx, check::elements::<R>(&self.options(cx), hex))?;
        }
        let extra_bits = bits.map_or(0, |bits| (bits - len) as i8);
        Ok(Remainder { rules: self.rules, constructed, extra_bits })
    }

    /// For a type with `known` additions. Also gives the octets with the presence bits, which are to be kept in front of `hex`.
    pub(crate) fn additions(
        mut self,
        cx: &Context<'_>,
        hex: &[u8],
        known: u16,
    ) -> Step<(Additions, Vec<u8>)> {
        let is_framed = self.has_rules(RuleId::frames_open_types);
        // X.691 11.9.3.8: 16K presence bits, with the known ones, would need fragments.
        let is_per = self.has_rules(RuleId::counts_bits);
        let most = usize::from(if is_per { 16383u16.saturating_sub(known) } else { u16::MAX });
        let present =
            self.present.take_if(|all| is_framed && all.len() <= most).unwrap_or_default();
        let count = present.iter().filter(|is_present| **is_present).count();
        let is_whole = self.rules.is_some() && !hex.is_empty() && is_framed == (count > 0);
        self.finish(cx, Kind::Additions, is_whole)?;
        let checked = with_binary_rules!(self.rules(), R => match is_framed {
            true => check::open_types::<R>(&self.options(cx), hex, 0, count).map(drop),
            false => check::elements::<R>(&self.options(cx), hex),
        }, else Err(misfit()));
        self.relay(cx, checked)?;
        let octet = |bits: &[bool]| bits.iter().rfold(0, |sum, bit| sum >> 1 | u8::from(*bit) << 7);
        let bitmap: Vec<u8> = present.chunks(8).map(octet).collect();
        let (count, tail) = (present.len() as u16, 8 * bitmap.len() as u32);
        Ok((Additions { count, tail, ..Additions::plain(self.rules()) }, bitmap))
    }

    pub(crate) fn alternative(mut self, cx: &Context<'_>, hex: &[u8]) -> Step<Alternative> {
        let is_per = self.has_rules(RuleId::counts_bits);
        let index = self.index.take_if(|index| is_per && u32::try_from(*index).is_ok());
        self.finish(cx, Kind::Alternative, self.rules.is_some() && is_per == index.is_some())?;
        let checked = with_binary_rules!(
            self.rules(), R => check::alternative::<R>(&self.options(cx), hex), else Err(misfit())
        );
        self.relay(cx, checked)?;
        Ok(Alternative { rules: self.rules(), index: index.unwrap_or(0) as u32 })
    }

    pub(crate) fn item(mut self, cx: &Context<'_>, items: Items<'_>) -> Step<Picked> {
        let index = self.index.take_if(|index| u32::try_from(*index).is_ok());
        let (number, indexed) = (index.or_else(|| self.number.take()), index.is_some());
        self.finish(cx, Kind::Item, self.rules.is_none() && number.is_some())?;
        let number = number.unwrap_or(0);
        let known = match indexed {
            true => items.with_rank((number as usize).saturating_add(items.roots.into())),
            false => items.with_value(number),
        };
        if known.is_some() || !items.extensible {
            let text = "`_encoded` must be a newer item of an extensible ENUMERATED";
            return Err(cx.fail(ErrorKind::Constraint, text, self.at));
        }
        Ok(Picked::Unknown { number, indexed })
    }
}
