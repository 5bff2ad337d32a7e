//! Open types that do not decode.

use std::io::{self, Read};

use asn1_core::dynamic::Value;
use asn1_core::stream::Framing;
use asn1_core::{
    Allow, Any, Aper, Asn1Decode, Asn1Encode, Ber, Cer, Compact, Containing, Der, ErrorKind, Jer,
    Oer, OpenDecode, Options, Rules, Uper,
};
use asn1_core_suite::{hex, unhex};

use super::{allowing, derived, interpreted, schema};

const BAD: Options = Options::new().allow(Allow::BAD_OPEN_TYPES);

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
struct Invoke {
    opcode: u8,
    #[asn1(defined_by = opcode)]
    argument: Argument,
    id: u8,
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(open = u8)]
enum Argument {
    #[asn1(key = 1)]
    Flag(bool),
    #[asn1(key = 2)]
    Wrapped(Containing<Vec<bool>>),
    #[asn1(unknown)]
    Unknown(Any),
}

const INVOKE: &str = "SEQUENCE {
        opcode [0] OP.&code ({Ops}), argument [1] OP.&Arg ({Ops}{@opcode}), id [2] INTEGER (0..255) }
    OP ::= CLASS { &code INTEGER (0..255) UNIQUE, &Arg }
    Wrapped ::= OCTET STRING (CONTAINING SEQUENCE OF BOOLEAN)
    Ops OP ::= { {&code 1, &Arg BOOLEAN} | {&code 2, &Arg Wrapped} }";

/// Only `bad-open-types` reads `input`, whose argument is `kept` for an error of this `kind`.
#[track_caller]
fn is_kept<R: Rules>(input: &str, kept: &str, kind: ErrorKind) {
    let (bytes, schema) = (unhex(input), schema(INVOKE));
    let others = allowing(Allow::ALL.difference(Allow::BAD_OPEN_TYPES | Allow::TRAILING_DATA));
    for error in [
        derived::<R, Invoke>(others, input).unwrap_err(),
        interpreted::<R>(&schema, others, input).unwrap_err(),
    ] {
        let fault = if kind == ErrorKind::TrailingData {
            Allow::TRAILING_DATA
        } else {
            Allow::BAD_OPEN_TYPES
        };
        assert_eq!((error.kind(), error.lifted_by()), (kind, Some(fault)), "{error}");
    }

    let invoke = derived::<R, Invoke>(BAD, input).unwrap();
    let Invoke { opcode, argument: Argument::Unknown(any), id: 7 } = &invoke else {
        panic!("{invoke:?}");
    };
    assert_eq!(hex(any.as_bytes()), hex(&unhex(kept)));
    for options in [Options::new(), BAD] {
        let error = options.decode_for::<R, Argument, _>(opcode, any.as_bytes()).unwrap_err();
        assert_ne!(error.lifted_by(), Some(Allow::BAD_OPEN_TYPES));
    }
    assert_eq!(invoke.encode::<R>().as_ref(), Ok(&bytes));
    assert_eq!(invoke.encode::<Compact<R>>().as_ref(), Ok(&bytes));

    let ty = schema.get("T").unwrap();
    let value = ty.options(BAD).decode::<R>(&bytes).unwrap();
    assert_eq!(value.get("id"), Some(&Value::Integer(7)));
    let errors = ty.bad_open_types::<R>(&value);
    assert!(matches!(&errors[..], [one] if one.path().starts_with("T.argument.")), "{errors:?}");
    assert_eq!(ty.encode::<R>(&value), Ok(bytes));
}

#[test]
fn a_value_that_does_not_decode_is_kept_and_passed_on_and_the_rest_is_read() {
    use ErrorKind::{Malformed, TrailingData, UnexpectedTag};
    is_kept::<Der>("300b 800101 a103020105 820107", "020105", UnexpectedTag);
    is_kept::<Der>("300c 800101 a1043002ffff 820107", "3002ffff", UnexpectedTag);
    is_kept::<Der>("300f 800102 a107 0405 3003020105 820107", "0405 3003020105", UnexpectedTag);
    is_kept::<Aper>("01 02 8000 07", "8000", TrailingData);
    is_kept::<Uper>("02 02 0109 07", "0109", Malformed);
    is_kept::<Oer>("02 04 030102ff 07", "030102ff", Malformed);
}

#[test]
fn a_value_that_fails_inside_joined_pieces_is_kept_too() {
    let segments = "2480 04023003 0403020105 0000";
    let input = format!("3015 800102 a10d {segments} 820107");
    is_kept::<Ber>(&input, segments, ErrorKind::UnexpectedTag);
    let fragments = "c1 ff*16384 01 ff";
    is_kept::<Aper>(&format!("01 {fragments} 07"), "ff*16385", ErrorKind::TrailingData);
    let cer = "3080 800101 a180 020105 0000 820107 0000";
    is_kept::<Cer>(cer, "020105", ErrorKind::UnexpectedTag);
}

#[test]
fn a_kept_value_goes_to_json_and_back_to_its_bytes() {
    let (bytes, schema) = (unhex("01 02 8000 07"), schema(INVOKE));
    let ty = schema.get("T").unwrap().options(BAD);
    let json = ty.encode::<Jer>(&ty.decode::<Aper>(&bytes).unwrap()).unwrap();
    assert_eq!(ty.encode::<Aper>(&ty.decode::<Jer>(&json).unwrap()).as_ref(), Ok(&bytes));
    assert_eq!(BAD.decode::<Jer, Invoke>(&json).unwrap().encode::<Aper>(), Ok(bytes));
}

#[test]
fn decode_for_tells_what_is_wrong() {
    let error = Argument::decode_for::<Der>(&1, &unhex("020105")).unwrap_err();
    assert_eq!(error.to_string(), "Argument.Flag: expected BOOLEAN, found INTEGER at byte 0");
}

#[test]
fn an_unknown_operation_keeps_its_invoke_id() {
    let (input, schema) = ("300b 800109 a1030101ff 820105", schema(INVOKE));
    let invoke = derived::<Ber, Invoke>(BAD, input).unwrap();
    assert_eq!((invoke.id, invoke.encode::<Ber>()), (5, Ok(unhex(input))));

    let ty = schema.get("T").unwrap();
    let strict = ty.decode::<Ber>(&unhex(input)).unwrap_err();
    assert_eq!(strict.lifted_by(), Some(Allow::BAD_OPEN_TYPES));
    let value = ty.options(BAD).decode::<Ber>(&unhex(input)).unwrap();
    assert_eq!(ty.bad_open_types::<Ber>(&value)[0].kind(), ErrorKind::UnknownKey);
    assert_eq!(ty.encode::<Ber>(&value), Ok(unhex(input)));
}

#[test]
fn other_kept_bytes_stand_under_a_known_key_only_if_the_encoding_call_allows_it() {
    let argument = Argument::Unknown(Any::from_value::<Der>(&5u8).unwrap());
    let invoke = Invoke { opcode: 1, argument, id: 7 };
    assert_eq!(invoke.encode::<Der>().unwrap_err().kind(), ErrorKind::KeyMismatch);
    assert_eq!(BAD.encode::<Der, _>(&invoke), Ok(unhex("300b 800101 a103020105 820107")));
}

#[test]
fn no_limit_is_lifted_and_neither_is_the_end_of_the_input() {
    let (good, schema) = ("300f 800102 a107 0405 30030101ff 820107", schema(INVOKE));
    for (options, input, kind) in [
        (BAD.max_depth(3), good, ErrorKind::DepthLimit),
        (BAD.max_stack(0), good, ErrorKind::StackLimit),
        (BAD.max_memory(0), good, ErrorKind::MemoryLimit),
        (BAD, "300f 800102 a107 0405 3003", ErrorKind::Truncated),
    ] {
        let typed = derived::<Der, Invoke>(options, input).unwrap_err();
        let untyped = interpreted::<Der>(&schema, options, input).unwrap_err();
        assert_eq!([typed, untyped].map(|it| (it.kind(), it.lifted_by())), [(kind, None); 2]);
    }
}

#[test]
fn a_record_that_arrives_bit_by_bit_is_read_past_a_list_that_was_given_up() {
    // The first element has a list that runs past its end, and the others have whole ones.
    let bytes = unhex(&format!("8191 02020109 07 {}", "02030201 80 07 ".repeat(400)));
    let whole = BAD.decode::<Uper, Vec<Invoke>>(&bytes).unwrap();
    assert!(matches!(whole[0].argument, Argument::Unknown(_)));
    assert_eq!(whole[400].argument, Argument::Wrapped(Containing(vec![true])));
    let trickle = bytes
        .chunks(7)
        .fold(Box::new(io::empty()) as Box<dyn Read>, |front, chunk| Box::new(front.chain(chunk)));
    let mut records = Framing::<Uper>::new().options(BAD).records::<Vec<Invoke>, _>(trickle);
    assert_eq!(records.next().unwrap().unwrap(), whole);
}

#[test]
fn each_element_of_a_list_under_one_key_is_judged_alone() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    struct Attribute {
        id: u8,
        #[asn1(defined_by = id)]
        values: Vec<Argument>,
    }

    let input = "300d 020101 3008 0101ff 0500 010100";
    let attribute = derived::<Der, Attribute>(BAD, input).unwrap();
    use Argument::{Flag, Unknown};
    assert!(matches!(attribute.values[..], [Flag(true), Unknown(_), Flag(false)]));
    assert_eq!(attribute.encode::<Der>(), Ok(unhex(input)));
}
