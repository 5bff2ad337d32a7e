//! The encoding rules, chosen at run time.

use std::io::Read;

use asn1_core::dynamic::{Type, Value, Values};
use asn1_core::stream::{Framing, StreamError};
use asn1_core::{
    Aper, Ber, Caper, Cer, Coer, Cuper, Cxer, Der, Error, Jer, Oer, Options, Rules, Uper, Xer,
};
use asn1_schema::Import;
use asn1_schema::notation::{self, Keeper};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Reads the values of a type from a stream.
type Open = for<'s, 'r> fn(Type<'s>, &Records<'_>, &'r mut dyn Read, &mut Visit<'_, 's>);

/// Is given each value with its offset, and tells whether to go on.
pub type Visit<'v, 's> = dyn FnMut(Result<(Value<'s>, u64), StreamError>) -> bool + 'v;

/// The kinds of text in which a message can be.
#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Json,
    Xml,
    Notation,
}

impl Syntax {
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "JSON",
            Self::Xml => "XML",
            Self::Notation => "value notation",
        }
    }
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub name: &'static str,
    /// What the offset of an error counts.
    pub unit: &'static str,
    /// For canonical rules, those that they restrict.
    pub basic: Option<&'static str>,
    /// Whether a message tells its own length, and that of each member.
    pub is_ber: bool,
    pub decode: for<'s> fn(&Type<'s>, &[u8]) -> Result<Value<'s>, Error>,
    /// The length of the message at the front of some bytes.
    pub measure: fn(&Type<'_>, &[u8]) -> Option<usize>,
    pub encode: fn(&Type<'_>, &Value<'_>) -> Result<Vec<u8>, Error>,
    /// Encodes the value of an ANY that is to be written in these rules. Text shows it as DER.
    pub keeper: Keeper,
    /// `None` for binary rules.
    pub syntax: Option<Syntax>,
    /// `None` for text.
    pub stream: Option<Open>,
    pub sample: fn(Import, &str, &[u8]) -> Import,
}

/// How the records of a stream are laid out, and what is taken from them.
#[derive(Clone, Copy)]
pub struct Records<'a> {
    pub options: Options,
    pub skip: u64,
    pub header: usize,
    pub max_len: usize,
    /// The path of a list, which the type is known to have.
    pub each: Option<&'a str>,
}

impl Records<'_> {
    pub fn framing<R: Rules>(&self) -> Framing<R> {
        let framing = Framing::new().options(self.options).max_len(self.max_len);
        framing.skip(self.skip).record_header(self.header)
    }
}

fn visit_all<'s, R: Rules>(mut values: Values<'s, R, &mut dyn Read>, visit: &mut Visit<'_, 's>) {
    while let Some(value) = values.next()
        && visit(value.map(|value| (value, values.last_offset())))
    {}
}

const RULES: [(&str, Rule); 12] = [
    ("ber", Rule::ber::<Ber>(None)),
    ("der", Rule::ber::<Der>(Some("ber"))),
    ("cer", Rule::ber::<Cer>(Some("ber"))),
    ("aper", Rule { unit: "bit", ..Rule::binary::<Aper>() }),
    ("uper", Rule { unit: "bit", ..Rule::binary::<Uper>() }),
    ("caper", Rule { unit: "bit", basic: Some("aper"), ..Rule::binary::<Caper>() }),
    ("cuper", Rule { unit: "bit", basic: Some("uper"), ..Rule::binary::<Cuper>() }),
    ("oer", Rule::binary::<Oer>()),
    ("coer", Rule { basic: Some("oer"), ..Rule::binary::<Coer>() }),
    ("jer", Rule { syntax: Some(Syntax::Json), ..Rule::of::<Jer>() }),
    ("xer", Rule { syntax: Some(Syntax::Xml), ..Rule::of::<Xer>() }),
    ("cxer", Rule { syntax: Some(Syntax::Xml), basic: Some("xer"), ..Rule::of::<Cxer>() }),
];

impl Rule {
    const fn of<R: Rules>() -> Self {
        Self {
            name: R::NAME,
            unit: "byte",
            basic: None,
            is_ber: false,
            decode: |ty, bytes| ty.decode::<R>(bytes),
            measure: |ty, bytes| Some(bytes.len() - ty.decode_prefix::<R>(bytes).ok()?.1.len()),
            encode: |ty, value| ty.encode::<R>(value),
            keeper: notation::keep::<Der>,
            syntax: None,
            stream: None,
            sample: |import, name, bytes| import.sample::<R>(name, bytes),
        }
    }

    const fn binary<R: Rules>() -> Self {
        let stream: Open = |ty, records, source, visit| {
            visit_all(records.framing::<R>().values(ty, source), visit)
        };
        Self { stream: Some(stream), keeper: notation::keep::<R>, ..Self::of::<R>() }
    }

    const fn ber<R: Rules>(basic: Option<&'static str>) -> Self {
        let stream: Open = |ty, records, source, visit| {
            let framing = records.framing::<R>();
            let values = match records.each {
                Some(path) => framing.each_value(ty, path, source).expect("the path is checked"),
                None => framing.values(ty, source),
            };
            visit_all(values, visit);
        };
        Self { basic, is_ber: true, stream: Some(stream), ..Self::binary::<R>() }
    }

    /// Reads the name of a rule, or gives `None` for `other`.
    pub fn parser(other: Option<&'static str>) -> impl TypedValueParser<Value = Option<Self>> {
        PossibleValuesParser::new(RULES.iter().map(|(name, _)| *name).chain(other)).map(|given| {
            RULES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)).map(|(_, rule)| *rule)
        })
    }
}
