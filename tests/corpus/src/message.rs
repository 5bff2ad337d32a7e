//! The rows of a table of messages.

use asn1_core::Error;

use crate::hex::{hex, unhex};
use crate::{Codecs, Outcome};

#[derive(Clone)]
pub struct Message {
    pub name: &'static str,
    pub ty: &'static str,
    pub rule: &'static str,
    pub bytes: Vec<u8>,
    /// What another implementation writes for the same value.
    pub canonical: Vec<u8>,
}

impl Message {
    pub fn recode(&self, codecs: Codecs) -> Outcome {
        let codec = codecs.iter().find(|codec| (codec.0, codec.1) == (self.ty, self.rule));
        codec.expect("a codec for each row").2(&self.bytes)
    }
}

/// The messages of `table`, which must be `count`.
pub fn messages(table: &'static str, count: usize) -> Vec<Message> {
    let message = |row: &'static str| {
        let [name, ty, rule, hex, canonical] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("not five columns: {row}");
        };
        let canonical = unhex(if canonical == "same" { hex } else { canonical });
        Message { name, ty, rule, bytes: unhex(hex), canonical }
    };
    let messages: Vec<_> = table.lines().skip(1).map(message).collect();
    assert_eq!(messages.len(), count);
    messages
}

/// Recodes each message, by `special` if that takes it, and compares with its canonical form.
pub fn assert_canonical(
    messages: &[Message],
    codecs: Codecs,
    special: impl Fn(&Message) -> Option<Result<Vec<u8>, Error>>,
) {
    let fault = |message: &Message| {
        let fault = match special(message).unwrap_or_else(|| message.recode(codecs)?) {
            Ok(encoded) if encoded == message.canonical => return None,
            Ok(encoded) => format!("wrote {}", hex(&encoded)),
            Err(error) => error.to_string(),
        };
        Some(format!("{} ({}): {fault}", message.name, message.ty))
    };
    let faults: Vec<_> = messages.iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{} messages:\n{}", faults.len(), faults.join("\n"));
}
