//! Runs one value through both libraries.

use std::fmt::Debug;
use std::panic::{AssertUnwindSafe, catch_unwind};

use asn1_core::{Aper, Asn1Encode, Cer, Coer, DecodeOwned, Der, Oer, Rules, Uper};
use fastrand::Rng;
use rasn::error::{DecodeError, EncodeError};

use crate::twin::Twin;

/// What became of one value in one set of rules.
pub struct Outcome {
    pub rules: &'static str,
    pub ours: Vec<u8>,
    pub disagreement: Option<Disagreement>,
}

pub struct Disagreement {
    pub value: String,
    /// What rasn does with the value.
    pub rasn: String,
}

/// Draws a value, and gives its outcome in each set of rules.
type Trial = Box<dyn Fn(&mut Rng) -> Vec<Outcome>>;

pub struct Case {
    pub name: &'static str,
    pub trial: Trial,
}

pub trait Ours: Asn1Encode + DecodeOwned + PartialEq + Debug + 'static {}
impl<T: Asn1Encode + DecodeOwned + PartialEq + Debug + 'static> Ours for T {}

pub trait Theirs: rasn::Encode + rasn::Decode + PartialEq + Debug {}
impl<T: rasn::Encode + rasn::Decode + PartialEq + Debug> Theirs for T {}

pub fn case<O: Ours + Twin<T>, T: Theirs>(name: &'static str, draw: fn(&mut Rng) -> O) -> Case {
    let trial = move |rng: &mut Rng| {
        let value = draw(rng);
        let twin = value.twin();
        macro_rules! outcomes {
            ($($rules:ident $module:ident),*) => {
                vec![$({
                    let ours = round_trip::<$rules, O>(&value);
                    let ask = || judge(&ours, &twin, rasn::$module::encode, rasn::$module::decode);
                    let disagreement = catch_unwind(AssertUnwindSafe(ask))
                        .unwrap_or_else(|_| Some("panics".into()))
                        .map(|rasn| Disagreement { value: format!("{value:?}"), rasn });
                    Outcome { rules: stringify!($module), ours, disagreement }
                }),*]
            };
        }
        outcomes!(Der der, Cer cer, Uper uper, Aper aper, Oer oer, Coer coer)
    };
    Case { name, trial: Box::new(trial) }
}

/// Our encoding, which we must read back whatever rasn makes of it.
fn round_trip<R: Rules, O: Ours>(value: &O) -> Vec<u8> {
    let bytes = value.encode::<R>().unwrap();
    assert_eq!(&O::decode::<R>(&bytes).unwrap(), value);
    bytes
}

/// What rasn does, unless it writes our bytes and reads them back.
fn judge<T: Theirs>(
    ours: &[u8],
    twin: &T,
    encode: fn(&T) -> Result<Vec<u8>, EncodeError>,
    decode: fn(&[u8]) -> Result<T, DecodeError>,
) -> Option<String> {
    match encode(twin) {
        Err(error) => Some(format!("cannot write it: {}", error.kind)),
        Ok(theirs) if theirs != ours => Some(format!("writes {}", hex(&theirs))),
        Ok(_) => match decode(ours) {
            Err(error) => Some(format!("cannot read it: {}", error.kind)),
            Ok(read) => (read != *twin).then(|| "reads another value".into()),
        },
    }
}

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
