//! One type in all three strategies: inlined, compact and interpreted.

use std::marker::PhantomData;

use asn1_core::dynamic::Schema;
use asn1_core::{Compact, Error, Options, Rules};
use asn1_core_suite::{Message, hex, unhex};
use asn1_schema::Import;

pub struct Trio<T> {
    pub schema: Schema,
    options: Options,
    derived: PhantomData<T>,
}

impl<T: Message> Trio<T> {
    /// `T` and its `definition`, in a module with implicit tags.
    pub fn new(definition: &str) -> Self {
        let text = format!("M DEFINITIONS IMPLICIT TAGS ::= BEGIN T ::= {definition} END");
        Self::of(Import::new().text("m.asn", text).load().unwrap())
    }

    /// `T` and the type of that name in `schema`.
    pub fn of(schema: Schema) -> Self {
        Self { schema, options: Options::new(), derived: PhantomData }
    }

    /// The same, decoding with `options`.
    pub fn with(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// What each strategy writes in `W` of the `input` that it has read in `R`.
    fn relay<R: Rules, W: Rules>(&self, input: &str) -> [Result<String, Error>; 3] {
        let (bytes, ty) = (unhex(input), self.schema.get("T").unwrap().options(self.options));
        [
            self.options.decode::<R, T>(&bytes).and_then(|value| value.encode::<W>()),
            self.options
                .decode::<Compact<R>, T>(&bytes)
                .and_then(|value| value.encode::<Compact<W>>()),
            ty.decode::<R>(&bytes).and_then(|value| ty.encode::<W>(&value)),
        ]
        .map(|output| output.map(|bytes| hex(&bytes)))
    }

    #[track_caller]
    pub fn gives<R: Rules, W: Rules>(&self, input: &str, expected: &str) {
        for output in self.relay::<R, W>(input) {
            assert_eq!(output, Ok(hex(&unhex(expected))), "{input}");
        }
    }

    #[track_caller]
    pub fn passes_on<R: Rules>(&self, input: &str) {
        self.gives::<R, R>(input, input);
    }

    /// Each error, with its kind in front, must have these `words`.
    #[track_caller]
    pub fn refuses<R: Rules, W: Rules>(&self, input: &str, words: &str) {
        for output in self.relay::<R, W>(input) {
            let error = format!("{:?}", output.expect_err(input));
            assert!(error.contains(words), "{input}: {error}");
        }
    }
}
