//! Lists of numbers and BOOLEANs, which inlined code takes as runs and compact code one by one.

use asn1_core::{Asn1Decode, Asn1Encode, Compact, Error, Options};
use asn1_core_suite::{Message, Rule};
use fastrand::Rng;

use crate::compare::{Shifted, decode, places, shifted, with_packed};
use crate::model::{Range, Value, flags, range};

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Level(#[asn1(range(-50..=50, extensible))] i8);

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(validate = |even: &Even| even.0.is_multiple_of(2))]
struct Even(u16);

/// A list for each loop and each collection.
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
#[expect(clippy::large_enum_variant, reason = "the heapless list is one of the collections")]
enum List {
    Flags(Vec<bool>),
    Bits(#[asn1(each(range = 5..=6))] Vec<u32>),
    Small(#[asn1(each(range = 3..=200))] Vec<u8>),
    Levels(Box<[Level]>),
    TenBits(#[asn1(each(range = 1..=1000))] Vec<u16>),
    Signed(#[asn1(each(range = -20_000..=20_000))] heapless::Vec<i32, 100>),
    Odd(#[asn1(each(range = 0..=1_000_000_000))] [u32; 9]),
    Words(#[asn1(each(range = -9..=9_000_000_000_000_000_000))] Vec<i64>),
    Sorted(#[asn1(set_of)] Vec<i16>),
    Evens(Vec<Even>),
}

/// A list of the variant at `index` with about `len` elements, and its model. If it is to be
/// `faulty`, one element is one past its range.
fn draw(rng: &mut Rng, index: usize, len: usize, faulty: bool) -> (List, Value) {
    macro_rules! numbers {
        ($type:ident, $range:expr, $len:expr, $size:expr $(, $extensible:ident)?) => {{
            let mut items: Vec<$type> = (0..$len).map(|_| rng.$type($range)).collect();
            let at = rng.usize(..items.len().max(1));
            if let Some(item) = items.get_mut(at) {
                *item = $range.end().wrapping_add(faulty.into());
            }
            let range = range!($type, $range $(, $extensible)?);
            let model = items.iter().map(|item| Value::Integer((*item).into(), range.clone()));
            (Value::List(model.collect(), $size), items)
        }};
    }
    let any = Range::any_size();
    let (model, list) = match index {
        0 => (Value::flags(&flags(len), any), List::Flags(flags(len))),
        1 => made(numbers!(u32, 5..=6u32, len, any), List::Bits),
        2 => made(numbers!(u8, 3..=200u8, len, any), List::Small),
        3 => made(numbers!(i8, -50..=50i8, len, any, extensible), |items| {
            List::Levels(items.into_iter().map(Level).collect())
        }),
        4 => made(numbers!(u16, 1..=1000u16, len, any), List::TenBits),
        5 => made(numbers!(i32, -20_000..=20_000i32, len.min(100), any), |items| {
            List::Signed(items.into_iter().collect())
        }),
        6 => made(numbers!(u32, 0..=1_000_000_000u32, 9, range!(u8, 9..=9)), |items| {
            List::Odd(items.try_into().unwrap())
        }),
        7 => made(numbers!(i64, -9..=9_000_000_000_000_000_000i64, len, any), List::Words),
        8 => made(numbers!(i16, i16::MIN..=i16::MAX, len, any), List::Sorted),
        _ => made(numbers!(u16, 0..=u16::MAX, len, any), |items| {
            List::Evens(items.into_iter().map(Even).collect())
        }),
    };
    // Ten alternatives have an index of four bits, or a tag of one octet.
    (list, Value::Fields(vec![Value::Integer(index.into(), range!(u8, 0..=9)), model]))
}

fn made<T>((model, items): (Value, Vec<T>), make: impl FnOnce(Vec<T>) -> List) -> (Value, List) {
    (model, make(items))
}

/// What `message` encodes to, which must be the same in both strategies.
fn encoded<T: Message>(rule: Rule, message: &T) -> Result<Vec<u8>, Error> {
    let bytes = with_packed!(rule, R => message.encode::<R>());
    assert!(bytes == with_packed!(rule, R => message.encode::<Compact<R>>()), "{rule:?}");
    bytes
}

/// Both strategies make the same value or error of `bytes`, over whatever `old` holds.
fn read_alike<T: Message>(rule: Rule, options: Options, bytes: &[u8], old: &mut T) {
    let plain = with_packed!(rule, R => options.decode::<Compact<R>, T>(bytes));
    let reused = with_packed!(rule, R => options.decode_into::<R, T>(old, bytes));
    assert_eq!(reused.as_ref().err(), plain.as_ref().err(), "{rule:?} {options:?}");
    assert!(plain.ok().is_none_or(|plain| plain == *old), "{rule:?} {options:?}");
}

#[test]
fn runs_have_the_bytes_of_the_plain_encoders() {
    let mut rng = Rng::with_seed(1);
    let short = [0, 7, 8, 9, 33, 63, 64, 67, 130].map(|len| (len, 0..8));
    for (len, indexes) in short.into_iter().chain([(16_384, 0..5), (16_384 + 37, 0..5)]) {
        for index in indexes {
            let (body, model) = draw(&mut rng, index, len, false);
            let mut message = Shifted { lead: vec![], body, tail: true };
            for (rule, lead) in places(if len < 200 { &[0, 1, 2, 3, 4, 5, 6, 7] } else { &[6] }) {
                let mut bytes = shifted(rule, lead, &model).unwrap();
                if rule.is("oer coer") {
                    bytes[2 + lead] |= 0x80;
                }
                message.lead = flags(lead);
                crate::compare::writes(rule, &message, &bytes);
                assert!(decode(rule, &bytes).as_ref() == Ok(&message), "{rule:?} {index} {len}");
            }
        }
    }
}

#[test]
fn runs_give_the_values_and_errors_of_single_elements() {
    let mut rng = Rng::with_seed(2);
    let mut old = Shifted { lead: vec![], body: List::Flags(vec![]), tail: true };
    let mut refused = 0;
    for round in 0..800 {
        let len = if round % 81 == 0 { 16_384 + rng.usize(..50) } else { rng.usize(..140) };
        let faulty = rng.u8(..4) == 0;
        let body = draw(&mut rng, round % 10, len, faulty).0;
        let message = Shifted { lead: flags(rng.usize(..8)), body, tail: true };
        for (rule, _) in places(&[0]) {
            let Ok(mut bytes) = encoded(rule, &message) else {
                refused += 1;
                continue;
            };
            let tight = Options::new().max_memory(rng.usize(..=4 * len));
            read_alike(rule, tight, &bytes, &mut old);
            let at = rng.usize(..bytes.len());
            match rng.u8(..8) {
                0 => bytes.truncate(at),
                1 => bytes.truncate(bytes.len().saturating_sub(len % 16_384 / 8 + 2)),
                2..5 => bytes[at] = 0xff,
                _ => bytes[at] = rng.u8(..),
            }
            read_alike(rule, Options::new(), &bytes, &mut old);
            read_alike(rule, Options::new().lenient(true), &bytes, &mut old);
        }
    }
    assert!(refused > 400, "{refused}");
}

#[test]
fn a_wrong_determinant_after_a_run_names_no_element() {
    for code in [&[][..], &[0xc0], &[0xc5], &[0x81]] {
        let bytes = [&[0xc1][..], &[0x55; 2048], code].concat();
        assert!(decode::<Vec<bool>>(Rule::Uper, &bytes).is_err());
        read_alike(Rule::Uper, Options::new(), &bytes, &mut Vec::<bool>::new());
    }
}

#[test]
fn runs_are_read_into_an_arena() {
    let arena = bumpalo::Bump::new();
    for len in [9, 100, 16_384, 16_384 + 37, 2 * 16_384 + 5] {
        let items = flags(len);
        for rule in [Rule::Uper, Rule::Oer] {
            let bytes = crate::compare::plain(rule, &Value::flags(&items, Range::any_size()));
            let (bytes, options) = (bytes.unwrap(), Options::new().in_arena(&arena));
            let read = with_packed!(rule, R => options.decode::<R, &[bool]>(&bytes); Uper Oer);
            assert!(read == Ok(&items[..]), "{rule:?} {len}");
        }
    }
}
