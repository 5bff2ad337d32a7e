//! Where a reference can point into the input.

use std::borrow::Cow;

use asn1_core::{Asn1Decode, Containing, ErrorKind, Options};
use asn1_core_suite::Rule;

use crate::compare::{EVERY_PHASE, Shifted, decode, places, shifted, with_packed};
use crate::model::{Alphabet, Range, Value, noise, range};

#[derive(Asn1Decode)]
#[asn1(automatic_tags, extensible)]
enum Place<Octets, Text> {
    Free(Octets),
    #[asn1(extension)]
    Short(bool, #[asn1(size = 2)] Octets),
    #[asn1(extension)]
    Long(bool, #[asn1(size = 3)] Octets),
    #[asn1(extension)]
    Contained(Containing<Octets>),
    #[asn1(extension, string = ia5)]
    Ia5(Text),
    #[asn1(extension, string = numeric)]
    Numeric(Text),
    #[asn1(extension)]
    Beside(Octets, Vec<u8>),
}

impl<Octets: AsRef<[u8]>, Text: AsRef<str>> Place<Octets, Text> {
    fn octets(&self) -> &[u8] {
        match self {
            Self::Free(octets)
            | Self::Short(_, octets)
            | Self::Long(_, octets)
            | Self::Contained(Containing(octets)) => octets.as_ref(),
            Self::Ia5(text) | Self::Numeric(text) => text.as_ref().as_bytes(),
            Self::Beside(octets, other) => {
                assert_eq!(*other, noise(other.len()));
                octets.as_ref()
            }
        }
    }
}

/// `value`, as the alternative `index`, holds `expected`, which is lent in OER and maybe in APER.
#[track_caller]
fn check(index: usize, value: Value, expected: &[u8], aper_lends: bool) {
    let model = Value::Chosen(index, value.into());
    for (rule, lead) in places(EVERY_PHASE) {
        let (bytes, arena) = (shifted(rule, lead, &model).unwrap(), bumpalo::Bump::new());
        let lends = rule != Rule::Uper && (rule != Rule::Aper || aper_lends);
        let is_right = |octets: &[u8]| {
            octets == expected && bytes.as_ptr_range().contains(&octets.as_ptr()) == lends
        };

        let cows = decode::<Shifted<Place<Cow<'_, [u8]>, Cow<'_, str>>>>(rule, &bytes).unwrap();
        assert!(is_right(cows.body.octets()), "{rule:?}");

        type References<'a> = Shifted<Place<&'a [u8], &'a str>>;
        let options = Options::new().in_arena(&arena);
        let in_arena = with_packed!(rule, R => options.decode::<R, References<'_>>(&bytes));
        assert!(is_right(in_arena.unwrap().body.octets()), "{rule:?}");
        match decode::<References<'_>>(rule, &bytes) {
            Ok(references) => assert!(lends && is_right(references.body.octets()), "{rule:?}"),
            Err(error) => {
                assert_eq!((lends, error.kind()), (false, ErrorKind::CannotBorrow), "{rule:?}");
                assert!(error.to_string().contains("Cow"), "{error}");
            }
        }
    }
}

fn fixed(octets: &[u8]) -> Value {
    let size = range!(usize, octets.len()..=octets.len());
    Value::Fields(vec![Value::Boolean(true), Value::Octets(octets.into(), size)])
}

fn digits(alphabet: Alphabet) -> Value {
    Value::Text("123".into(), alphabet, Range::any_size())
}

#[test]
fn aligned_and_whole_octets_are_lent_in_all_but_uper() {
    for len in [1, 200, 16383, 16384] {
        check(0, Value::octets(&noise(len)), &noise(len), true);
    }
    check(2, fixed(b"abc"), b"abc", true);
    check(3, Value::InOctets(Value::octets(b"abc").into(), Range::any_size()), b"abc", true);
    check(4, digits(Alphabet::IA5), b"123", true);
}

#[test]
fn octets_that_aper_shifts_packs_or_fragments_are_copied() {
    check(1, fixed(b"ab"), b"ab", false);
    check(5, digits(Alphabet::NUMERIC), b"123", false);
    check(0, Value::octets(&noise(16385)), &noise(16385), false);
    let beside = vec![Value::octets(b"abc"), Value::octets(&noise(20_000))];
    check(6, Value::Fields(beside), b"abc", false);
}
