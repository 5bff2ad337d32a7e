//! The encoding rules, chosen at run time.

use asn1_core::dynamic::{Type, Value};
use asn1_core::{Aper, Ber, Cer, Coer, Der, Error, Jer, Oer, Rules, Uper};
use asn1_schema::Import;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Clone, Copy)]
pub struct Rule {
    pub name: &'static str,
    pub decode: for<'s> fn(&Type<'s>, &[u8]) -> Result<Value<'s>, Error>,
    pub encode: fn(&Type<'_>, &Value<'_>) -> Result<Vec<u8>, Error>,
    pub sample: fn(Import, &str, &[u8]) -> Import,
}

const RULES: [(&str, Rule); 8] = [
    ("ber", Rule::of::<Ber>()),
    ("der", Rule::of::<Der>()),
    ("cer", Rule::of::<Cer>()),
    ("aper", Rule::of::<Aper>()),
    ("uper", Rule::of::<Uper>()),
    ("oer", Rule::of::<Oer>()),
    ("coer", Rule::of::<Coer>()),
    ("jer", Rule::of::<Jer>()),
];

impl Rule {
    const fn of<R: Rules>() -> Self {
        Self {
            name: R::NAME,
            decode: |ty, bytes| ty.decode::<R>(bytes),
            encode: |ty, value| ty.encode::<R>(value),
            sample: |import, name, bytes| import.sample::<R>(name, bytes),
        }
    }

    pub fn is_json(self) -> bool {
        self.name == Jer::NAME
    }

    /// Reads the name of a rule, or gives `None` for `other`.
    pub fn parser(other: Option<&'static str>) -> impl TypedValueParser<Value = Option<Self>> {
        PossibleValuesParser::new(RULES.iter().map(|(name, _)| *name).chain(other)).map(|given| {
            RULES.iter().find(|(name, _)| name.eq_ignore_ascii_case(&given)).map(|(_, rule)| *rule)
        })
    }
}
