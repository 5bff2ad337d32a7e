//! Sample messages, and the share of the code that they may keep inlined.

use asn1_core::Rules;
use asn1_core::dynamic::{Schema, Type, Value};

use crate::Error;
use crate::model::Model;

#[derive(Clone, Debug, Default)]
pub(crate) struct Profile {
    pub percent: Option<u8>,
    pub samples: Vec<Sample>,
}

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    root: String,
    bytes: Vec<u8>,
    rules: &'static str,
    decode: for<'s> fn(&Type<'s>, &[u8]) -> Result<Value<'s>, asn1_core::Error>,
}

impl Sample {
    pub fn new<R: Rules>(root: &str, bytes: &[u8]) -> Self {
        let (root, bytes) = (root.to_owned(), bytes.to_owned());
        Self { root, bytes, rules: R::NAME, decode: |ty, bytes| ty.decode::<R>(bytes) }
    }
}

impl Profile {
    /// The tables to decode the samples with, if types are to be marked.
    pub fn schema(&self, model: &Model) -> Result<Option<Schema>, Error> {
        let fault = match (self.percent, self.samples.is_empty()) {
            (None, true) => return Ok(None),
            (Some(..=100), false) => return model.to_schema().map(Some),
            (None, false) => "samples are only used with a hot budget",
            (Some(..=100), true) => "a hot budget needs at least one sample message",
            (Some(_), _) => "a hot budget is at most 100 percent",
        };
        Err(Error::plain(fault.to_owned()))
    }

    /// How many times the samples visit each definition of `model`.
    pub fn visits(&self, model: &Model, schema: &Schema) -> Result<Vec<u64>, Error> {
        let mut visits = vec![0; model.definitions.len()];
        for (sample, number) in self.samples.iter().zip(1..) {
            let Sample { root, bytes, rules, decode } = sample;
            let id = model.find(root)?;
            let ty = schema.get(root).expect("the schema has the types that the model has");
            let value = decode(&ty, bytes).map_err(|error| {
                Error::plain(format!("cannot decode sample {number} as {rules}: {error}"))
            })?;
            model.count_visits(id, &value, &mut visits);
        }
        Ok(visits)
    }
}
