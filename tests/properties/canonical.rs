//! Whatever a canonical rule encodes, it decodes to an equal value, in all three strategies.

use asn1_core::dynamic::{Export, Schema, Type};
use asn1_core::{
    Any, Asn1Codec, Asn1Encode, Asn1Schema, Ber, BitString, Cer, Coer, Compact, Der, Error,
    ErrorKind, Options, Rules, UnknownAdditions, UnknownAlternative, WithRaw,
};
use asn1_core_suite::{Message, Rule, hex, with_rule};

use crate::random::{Sample, Source, rounds, sampled};
use crate::respelling::respelled;
use crate::samples::{Members, for_samples};

fn schema_of<T: Asn1Schema>() -> Schema {
    Export::new("M").with::<T>().to_schema().unwrap()
}

fn type_of<T>(schema: &Schema) -> Type<'_> {
    schema.get(std::any::type_name::<T>().rsplit("::").next().unwrap()).unwrap()
}

/// What the typed strategies read of `bytes`. All three must write the same again.
fn read_back<R: Rules, T: Message>(ty: Type<'_>, options: Options, bytes: &[u8]) -> [T; 2] {
    let fail = |error: Error| -> ! { panic!("{} {}: {error}", R::NAME, hex(bytes)) };
    let [inlined, compact] =
        [options.decode::<R, T>(bytes), options.decode::<Compact<R>, T>(bytes)]
            .map(|value| value.unwrap_or_else(|e| fail(e)));
    let interpreted = ty.options(options).decode::<R>(bytes).and_then(|it| ty.encode::<R>(&it));
    for again in [inlined.encode::<R>(), compact.encode::<Compact<R>>(), interpreted] {
        assert_eq!(hex(&again.unwrap_or_else(|e| fail(e))), hex(bytes), "{}", R::NAME);
    }
    [inlined, compact]
}

for_samples!(every_strategy_reads_what_any_has_written, reals Reals, kept Kept);
fn every_strategy_reads_what_any_has_written<T: Sample + Asn1Schema>() {
    fn check<R: Rules, T: Message>(ty: Type<'_>, value: &T) {
        let bytes = value.encode::<R>().unwrap();
        assert_eq!(value.encode::<Compact<R>>().as_ref(), Ok(&bytes), "{} {value:?}", R::NAME);
        for back in read_back::<R, T>(ty, Options::new(), &bytes) {
            assert_eq!(&back, value, "{}", R::NAME);
        }
    }

    let schema = schema_of::<T>();
    rounds(40, |s| match s.rule {
        Rule::Der => check::<Der, T>(type_of::<T>(&schema), &s.draw()),
        Rule::Cer => check::<Cer, T>(type_of::<T>(&schema), &s.draw()),
        Rule::Coer => check::<Coer, T>(type_of::<T>(&schema), &s.draw()),
        _ => {}
    });
}

// Each member has few values and many spellings, so that the whole is often the DEFAULT.
sampled! { s;
    #[derive(Clone)]
    #[asn1(automatic_tags, extensible)]
    struct Settings {
        #[asn1(set_of)]
        set: Vec<i16> = s.pick(&[&[1, 2, 2][..], &[2, 1, 2], &[2, 2, 1], &[1, 1, 2]]).into(),
        #[asn1(named_bits)]
        named: BitString = bits(s.pick(&["1", "10", "100000000", "11"])),
        real: f64 = s.pick(&[0.0, 0.0, 0.0, 0.0, -0.0, f64::NAN]),
        #[asn1(extension_group)]
        group: Option<Later> = s.maybe(Source::draw),
    }

    #[derive(Clone)]
    #[asn1(automatic_tags)]
    struct Later {
        flag: Option<bool> = s.pick(&[None, None, Some(false)]),
    }

    /// The members of a `Defaults`, all of which are sent.
    #[asn1(automatic_tags)]
    struct Spelled {
        one: Settings = s.draw(),
        #[asn1(set_of)]
        many: Vec<Settings> = s.list(1..=2, Source::draw),
    }
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags)]
struct Defaults {
    #[asn1(default = usual())]
    one: Settings,
    #[asn1(set_of, default = vec![usual()])]
    many: Vec<Settings>,
}

fn bits(digits: &str) -> BitString {
    digits.chars().map(|digit| digit == '1').collect()
}

fn usual() -> Settings {
    Settings { set: vec![2, 1, 2], named: bits("10"), real: 0.0, group: None }
}

/// Text that is the same for the same ASN.1 value, and for no other.
fn meaning(all: &[Settings]) -> Vec<String> {
    let mut texts = Vec::from_iter(all.iter().map(|each| {
        let mut set = each.set.clone();
        set.sort_unstable();
        let ones = Vec::from_iter(each.named.iter().enumerate().filter(|(_, bit)| *bit));
        format!("{set:?} {ones:?} {:?} {:?}", each.real, each.group.as_ref().and_then(|g| g.flag))
    }));
    texts.sort();
    texts
}

#[test]
fn a_constructed_default_is_left_out_in_every_spelling_and_nothing_else_is() {
    fn check<R: Rules>(ty: Type<'_>, value: &Defaults, ber: &[u8]) -> Vec<u8> {
        let bytes = value.encode::<R>().unwrap();
        let interpreted = ty.encode::<R>(&ty.decode::<Ber>(ber).unwrap());
        for other in [value.encode::<Compact<R>>(), interpreted] {
            assert_eq!(other.as_ref(), Ok(&bytes), "{} {value:?}", R::NAME);
        }
        let whole = |it: &Defaults| (meaning(std::slice::from_ref(&it.one)), meaning(&it.many));
        for back in read_back::<R, Defaults>(ty, Options::new(), &bytes) {
            assert_eq!(whole(&back), whole(value), "{}", R::NAME);
        }
        bytes
    }

    let (schema, mut seen) = (schema_of::<Defaults>(), [0; 4]);
    let ty = type_of::<Defaults>(&schema);
    rounds(60, |s| {
        let spelled = s.draw::<Spelled>();
        let ber = spelled.encode::<Ber>().unwrap();
        let is_sent = |all: &[Settings]| u8::from(meaning(all) != meaning(&[usual()]));
        let sent = is_sent(std::slice::from_ref(&spelled.one)) << 1 | is_sent(&spelled.many);
        let value = Defaults { one: spelled.one, many: spelled.many };
        check::<Der>(ty, &value, &ber);
        check::<Cer>(ty, &value, &ber);
        // X.696 16.2: the presence bits come first.
        assert_eq!(check::<Coer>(ty, &value, &ber)[0] >> 6, sent, "{value:?}");
        seen[usize::from(sent)] += 1;
    });
    assert!(seen.iter().all(|&count| count > 0), "{seen:?}");
}

sampled! { s;
    #[asn1(automatic_tags, extensible)]
    struct Newer {
        signed: Option<Members> = s.maybe(Source::draw),
        any: Option<Any> = s.maybe(|s| {
            with_rule!(s.rule, R => Any::from_value::<R>(&s.draw::<Members>()).unwrap())
        }),
        pick: Option<NewerPick> = s.maybe(|s| NewerPick::Added((s.bool(), s.bits(0..=9)))),
        #[asn1(extension)]
        added: Option<Members> = s.maybe(Source::draw),
    }
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags, extensible)]
pub enum NewerPick {
    Known(bool),
    #[asn1(extension)]
    Added((bool, BitString)),
}

/// Reads a `Newer`, and keeps bytes in every way.
#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags, extensible)]
struct Older {
    signed: Option<WithRaw<Members>>,
    any: Option<Any>,
    pick: Option<OlderPick>,
    #[asn1(unknown)]
    unknown: UnknownAdditions,
}

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
#[asn1(automatic_tags, extensible)]
enum OlderPick {
    Known(bool),
    #[asn1(unknown)]
    Unknown(UnknownAlternative),
}

#[test]
fn kept_bytes_are_refused_or_else_decode_to_an_equal_value() {
    /// Whether `input`, which the typed strategies read as `value`, could be written in `R`.
    fn check<R: Rules>(ty: Type<'_>, from: Rule, input: &[u8], value: &Older) -> bool {
        let place = format!("{from:?} {} to {}", hex(input), R::NAME);
        // Within the same rules the contents are passed on unchecked, as they were read.
        let options = Options::new().check_kept_contents(!from.is(R::NAME));
        let is_refusal =
            |e: &Error| matches!(e.kind(), ErrorKind::WrongRules | ErrorKind::Duplicate);
        let typed = value.encode::<R>();
        assert_eq!(value.encode::<Compact<R>>(), typed, "{place}");
        match &typed {
            Ok(bytes) => {
                for back in read_back::<R, Older>(ty, options, bytes) {
                    assert_eq!(&back, value, "{place}");
                }
            }
            Err(error) => assert!(is_refusal(error), "{place}: {error}"),
        }
        // The interpreter has no `WithRaw`, so it refuses less.
        match ty.encode::<R>(&from.decode_value(ty, input).expect(&place)) {
            Ok(bytes) => {
                read_back::<R, Older>(ty, options, &bytes);
                assert!(typed.as_ref().ok().is_none_or(|typed| *typed == bytes), "{place}");
            }
            Err(error) => assert!(typed.is_err() && is_refusal(&error), "{place}: {error}"),
        }
        typed.is_ok()
    }

    let (schema, mut from_ber_to_der) = (schema_of::<Older>(), [0; 2]);
    let ty = type_of::<Older>(&schema);
    rounds(150, |s| {
        let ((_, valid), from) = (s.message::<Newer>(), s.rule);
        for round in 0..if from.is("aper uper") { 1 } else { 6 } {
            let input = match round {
                0 => valid.clone(),
                1..3 if from == Rule::Ber => respelled(s, &valid, 20),
                _ => s.damaged(&valid),
            };
            let Ok(value) = from.decode::<Older>(&input) else {
                assert!(round > 0, "{from:?} {}", hex(&input));
                continue;
            };
            let is_written = check::<Der>(ty, from, &input, &value);
            from_ber_to_der[usize::from(is_written)] += usize::from(from == Rule::Ber);
            check::<Cer>(ty, from, &input, &value);
            check::<Coer>(ty, from, &input, &value);
        }
    });
    assert!(from_ber_to_der.iter().all(|&count| count > 50), "{from_ber_to_der:?}");
}
