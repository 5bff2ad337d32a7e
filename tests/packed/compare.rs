//! Holds the library to the plain encoders, wherever in an octet a value starts.

use asn1_core::{Asn1Decode, Asn1Encode, Error, ErrorKind};
use asn1_core_suite::{Message, Rule, hex};

use crate::model::{Value, flags, range};
use crate::{plain_oer, plain_per};

pub const RULES: [Rule; 4] = [Rule::Aper, Rule::Uper, Rule::Oer, Rule::Coer];

/// Lengths of [`Shifted::lead`] that put the body at each bit of an octet, all over a word.
pub const EVERY_PHASE: &[usize] = &[0, 9, 18, 27, 36, 45, 54, 63];
/// At the start of an octet, and inside one.
pub const TWO_PHASES: &[usize] = &[2, 45];

/// `with_rule!` for [`RULES`] alone, which halves the time to build.
macro_rules! with_packed {
    ($rule:expr, $name:ident => $body:expr) => {
        with_packed!($rule, $name => $body; Aper Uper Oer Coer)
    };
    ($rule:expr, $name:ident => $body:expr; $($each:ident)*) => {
        match $rule {
            $(asn1_core_suite::Rule::$each => {
                type $name = asn1_core::$each;
                $body
            })*
            _ => unreachable!(),
        }
    };
}
pub(crate) use with_packed;

/// A `body` that starts anywhere, and a `tail` that shows where it ended.
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
pub struct Shifted<T> {
    #[asn1(size = 0..=63)]
    pub lead: Vec<bool>,
    pub body: T,
    pub tail: bool,
}

pub fn plain(rule: Rule, value: &Value) -> Option<Vec<u8>> {
    match rule {
        Rule::Aper | Rule::Uper => plain_per::encode(value, rule == Rule::Aper),
        _ => plain_oer::encode(value),
    }
}

/// The encoding of a [`Shifted`].
pub fn shifted(rule: Rule, lead: usize, body: &Value) -> Option<Vec<u8>> {
    let lead = Value::flags(&flags(lead), range!(u8, 0..=63));
    plain(rule, &Value::Fields(vec![lead, body.clone(), Value::Boolean(true)]))
}

/// Each rule with each of `leads`, of which one is enough for OER.
pub fn places(leads: &[usize]) -> Vec<(Rule, usize)> {
    let of = |rule: Rule| if rule.is("aper uper") { leads } else { &leads[..1] };
    RULES.iter().flat_map(|&rule| of(rule).iter().map(move |&lead| (rule, lead))).collect()
}

#[track_caller]
fn same(got: &[u8], expected: &[u8], place: &str) {
    if got != expected {
        let at = got.iter().zip(expected).take_while(|(a, b)| a == b).count();
        let (got, expected) = (hex(&got[at..]), hex(&expected[at..]));
        panic!("{place}: from byte {at} on, {got:.60} is not {expected:.60}");
    }
}

/// Every way of encoding `message` gives `bytes`.
#[track_caller]
pub fn writes<T: Message>(rule: Rule, message: &T, bytes: &[u8]) {
    let place =
        format!("{rule:?}, {} bytes from {}", bytes.len(), hex(&bytes[..bytes.len().min(24)]));
    same(&with_packed!(rule, R => message.encode::<R>()).expect(&place), bytes, &place);
    assert_eq!(with_packed!(rule, R => message.encoded_len::<R>()), Ok(bytes.len()), "{place}");
    let to_slice = |room: &mut [u8]| with_packed!(rule, R => message.encode_to_slice::<R>(room));
    let mut exact = vec![0xff; bytes.len()];
    assert_eq!(to_slice(&mut exact), Ok(bytes.len()), "{place}");
    same(&exact, bytes, &place);
    // Whole words are stored only where there is room for them.
    let mut roomy = vec![0xff; bytes.len() + 80];
    assert_eq!(to_slice(&mut roomy), Ok(bytes.len()), "{place}");
    same(&roomy[..bytes.len()], bytes, &place);
    assert_eq!(kind(to_slice(&mut exact[1..])), Some(ErrorKind::BufferFull), "{place}");
}

pub fn decode<'de, T: Asn1Decode<'de>>(rule: Rule, bytes: &'de [u8]) -> Result<T, Error> {
    with_packed!(rule, R => T::decode::<R>(bytes))
}

pub fn kind<T>(result: Result<T, Error>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

/// `body` has the encoding of `model` in each of `places`, and comes back from it.
#[track_caller]
pub fn holds_at<T: Message>(body: T, model: &Value, places: &[(Rule, usize)]) {
    let mut message = Shifted { lead: vec![], body, tail: true };
    for &(rule, lead) in places {
        let bytes = shifted(rule, lead, model).expect("a value with a code");
        message.lead = flags(lead);
        writes(rule, &message, &bytes);
        let decoded = decode::<Shifted<T>>(rule, &bytes);
        assert!(
            decoded.as_ref() == Ok(&message),
            "{rule:?}, {lead}: {:.300}",
            format!("{decoded:?}")
        );
        let cut = decode::<Shifted<T>>(rule, &bytes[..bytes.len() / 2]);
        assert_eq!(kind(cut), Some(ErrorKind::Truncated), "{rule:?}, {lead}");
    }
}

#[track_caller]
pub fn holds<T: Message>(body: T, model: &Value, leads: &[usize]) {
    holds_at(body, model, &places(leads));
}

/// Neither `body`, if Rust can hold it, nor any code that `model` has gets through.
#[track_caller]
pub fn is_refused<T: Message>(body: Option<T>, model: &Value, places: &[(Rule, usize)]) {
    let message = body.map(|body| Shifted { lead: vec![], body, tail: true });
    for &(rule, lead) in places {
        if let Some(message) = &message {
            let result = with_packed!(rule, R => message.encode::<R>());
            assert_eq!(kind(result), Some(ErrorKind::Constraint), "{rule:?} {message:?}");
        }
        let Some(bytes) = shifted(rule, lead, model) else { continue };
        match kind(decode::<Shifted<T>>(rule, &bytes)) {
            Some(ErrorKind::Constraint) => {}
            Some(ErrorKind::Overflow) if message.is_none() => {}
            other => panic!("{rule:?}: {other:?} for {:.99}", hex(&bytes)),
        }
    }
}
