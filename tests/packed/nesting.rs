//! Encodings inside encodings: open types, `Any`, `Containing` and `WithRaw`.

use asn1_core::{Any, Asn1Decode, Asn1Encode, Containing, ErrorKind, WithRaw};
use asn1_core_suite::{Message, Rule};

use crate::compare::{
    EVERY_PHASE, Shifted, TWO_PHASES, decode, holds, holds_at, is_refused, kind, places, plain,
    shifted, with_packed, writes,
};
use crate::model::{Range, Value, flags, noise, range};

/// Each way to put an encoding in another, with a bit before it.
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags, extensible)]
enum Layer {
    Core(Vec<u8>),
    #[asn1(extension)]
    Added(bool, Box<Layer>),
    #[asn1(extension)]
    InOctets(bool, Containing<Box<Layer>>),
    #[asn1(extension)]
    InBits(bool, #[asn1(bits)] Containing<Box<Layer>>),
    #[asn1(extension)]
    Keyed(u8, bool, #[asn1(defined_by = 0)] Body),
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(open)]
enum Body {
    #[asn1(key = 1)]
    Layer(Box<Layer>),
}

/// So many octets inside the alternatives with these indexes, from the inside out.
fn layers(len: usize, indexes: &[usize]) -> (Layer, Value) {
    let core = (Layer::Core(noise(len)), Value::Chosen(0, Value::octets(&noise(len)).into()));
    indexes.iter().fold(core, |(layer, model), &index| {
        let (layer, model, bit) = (Box::new(layer), Box::new(model), Value::Boolean(true));
        let (layer, fields) = match index {
            1 => (Layer::Added(true, layer), vec![bit, *model]),
            2 => {
                let model = Value::InOctets(model, Range::any_size());
                (Layer::InOctets(true, Containing(layer)), vec![bit, model])
            }
            3 => {
                let model = Value::InBits(model, Range::any_size());
                (Layer::InBits(true, Containing(layer)), vec![bit, model])
            }
            _ => {
                let fields = vec![Value::byte(1), bit, Value::Open(model)];
                (Layer::Keyed(1, true, Body::Layer(layer)), fields)
            }
        };
        (layer, Value::Chosen(index, Value::Fields(fields).into()))
    })
}

/// Tries each of the `below` lengths under `edge`, so that the length of each layer crosses it.
fn crosses(edge: usize, below: usize, indexes: &[usize]) {
    for (len, lead) in (edge - below..=edge).zip(EVERY_PHASE.iter().cycle()) {
        let (layer, model) = layers(len, indexes);
        holds(layer, &model, &[*lead]);
    }
}

#[test]
fn nested_lengths_grow_to_two_octets() {
    for indexes in [[1, 1, 1], [2, 4, 1], [3, 2, 3], [4, 3, 4]] {
        crosses(128, 24, &indexes);
        crosses(256, 24, &indexes);
    }
    crosses(16, 16, &[3]);
}

#[test]
fn nested_encodings_are_fragmented_from_16k() {
    crosses(16384, 22, &[1, 2, 4]);
    crosses(2048, 5, &[3]);
    crosses(16384, 9, &[3]);
}

#[test]
fn nested_encodings_have_several_fragments_from_64k() {
    crosses(65536, 12, &[2, 1]);
    crosses(8192, 5, &[3]);
    for len in [32768, 81920, 150_000] {
        crosses(len, 0, &[4, 1]);
    }
}

/// Any number of bits in UPER, or none.
#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
struct Filler(#[asn1(size = 0..=63)] Vec<bool>);

/// Tries contents of each length, in those rules in which `size` permits what they come to.
fn contained<T: Message>(size: &Range, in_bits: bool, wrap: fn(Containing<Filler>) -> T) {
    for len in 0..36 {
        let inner = Value::flags(&flags(len), range!(u8, 0..=63));
        let count = |rule| match plain(rule, &inner).unwrap().len() {
            _ if in_bits && rule == Rule::Uper => 6 + len,
            octets => octets * if in_bits { 8 } else { 1 },
        };
        let (fitting, others): (Vec<_>, Vec<_>) =
            places(EVERY_PHASE).into_iter().partition(|(rule, _)| size.permits(count(*rule)));
        let string = if in_bits { Value::InBits } else { Value::InOctets };
        let model = string(inner.into(), size.clone());
        let value = || wrap(Containing(Filler(flags(len))));
        holds_at(value(), &model, &fitting);
        is_refused(Some(value()), &model, &others);
    }
}

macro_rules! contained {
    ($($test:ident: ($($size:tt)*) $($bits:ident)?;)*) => {$(
        #[test]
        fn $test() {
            #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
            struct Holder(#[asn1($($bits,)? size($($size)*))] Containing<Filler>);

            contained(&range!(u32, $($size)*), stringify!($($bits)?) == "bits", Holder);
        }
    )*};
}

mod a_contained_encoding_obeys_the_size_of_its_string {
    use super::*;

    contained! {
        two_octets: (2..=2);
        a_few_octets: (2..=4);
        octets_with_a_marker: (3..=3, extensible);
        sixteen_bits: (16..=16) bits;
        some_bits: (9..=300) bits;
        bits_with_a_marker: (8..=24, extensible) bits;
    }
}

#[test]
fn an_empty_encoding_inside_another_is_one_octet_in_per_and_none_in_oer() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags)]
    struct Empty(Containing<()>, #[asn1(bits)] Containing<()>);

    let models = [Value::InOctets, Value::InBits].map(|f| f(Value::NULL.into(), Range::any_size()));
    holds(Empty(Containing(()), Containing(())), &Value::Fields(models.into()), EVERY_PHASE);
}

#[test]
fn an_any_holds_the_complete_encoding_of_its_value() {
    for len in [0, 1, 126, 127, 16381, 16382, 16383, 70_000] {
        let inner = Value::Fields(vec![Value::octets(&noise(len)), Value::Boolean(true)]);
        for (rule, lead) in places(TWO_PHASES) {
            let bytes = plain(rule, &inner).unwrap();
            let any = with_packed!(rule, R => Any::from_encoded::<R>(bytes)).unwrap();
            assert!(with_packed!(rule, R => any.decode_as::<R, _>()) == Ok((noise(len), true)));
            holds_at(any, &Value::Open(inner.clone().into()), &[(rule, lead)]);
        }
    }
}

#[test]
fn an_open_type_holds_its_value_and_nothing_more() {
    let core = |len| layers(len, &[]).1;
    for (rule, lead) in places(TWO_PHASES) {
        for len in [3, 20_000] {
            let whole = plain(rule, &Value::Fields(vec![Value::Boolean(true), core(len)])).unwrap();
            let verdict = |octets: &[u8]| {
                let fixed = Value::Fields(octets.iter().copied().map(Value::byte).collect());
                let bytes = shifted(rule, lead, &Value::Chosen(1, fixed.into())).unwrap();
                kind(decode::<Shifted<Layer>>(rule, &bytes))
            };
            assert_eq!(verdict(&whole), None, "{rule:?}");
            assert_eq!(verdict(&whole[..whole.len() - 1]), Some(ErrorKind::Malformed), "{rule:?}");
            let longer = [&whole[..], &[0]].concat();
            assert_eq!(verdict(&longer), Some(ErrorKind::TrailingData), "{rule:?}");
        }
    }
}

#[test]
fn a_with_raw_is_written_rightly_wherever_in_an_octet_it_is_put() {
    for len in [0, 2, 17_000] {
        let (layer, model) = layers(len, &[1]);
        for (rule, lead) in places(if len < 9 { EVERY_PHASE } else { TWO_PHASES }) {
            let bytes = shifted(rule, lead, &model).unwrap();
            let mut message = decode::<Shifted<WithRaw<Layer>>>(rule, &bytes).unwrap();
            assert!(*message.body == layer);
            for lead in [lead, 2, 7] {
                message.lead = flags(lead);
                writes(rule, &message, &shifted(rule, lead, &model).unwrap());
            }
        }
    }
}
