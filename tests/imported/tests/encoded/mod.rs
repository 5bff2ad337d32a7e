//! Constraints on values that stay encoded. The bytes are worked out from X.690, X.691 and X.696,
//! and each verdict from X.680 51 and X.682 10 and 11.

use asn1_core::dynamic::{Schema, Value};
use asn1_core::{
    Allow, Any, Asn1Decode, Asn1Encode, Ber, Der, Error, ErrorKind, Jer, Oer, Options, Rules, Uper,
    Xer,
};
use asn1_schema::Import;
use bumpalo::Bump;
use imported_tests::owned::encoded::{Case, Defaults, Five, Late, Numbers, SidedSide, SidesRight};
use imported_tests::owned::recursive::{Layer, Nest};
use imported_tests::{arena, in_place, owned};

use crate::hex::unhex;

fn load(text: &str) -> Schema {
    let (schema, warnings) = Import::new().text("m.asn", text).load_with_warnings().unwrap();
    assert_eq!(warnings, []);
    schema
}

fn schema() -> Schema {
    load(include_str!("../../encoded.asn"))
}

fn moved() -> Schema {
    load(concat!(include_str!("../../encoded.asn"), include_str!("../../moved.asn")))
}

fn kind<T>(outcome: Result<T, Error>) -> Result<(), ErrorKind> {
    outcome.map(drop).map_err(|error| error.kind())
}

/// Both ways, `T` and the interpreter must take `bytes` only if they are valid or that is not asked.
fn check<R: Rules, T>(schema: &Schema, name: &str, bytes: &[u8], is_valid: bool, case: &str)
where
    T: for<'de> Asn1Decode<'de> + Asn1Encode,
{
    let (ty, lifted) = (schema.get(name).unwrap(), Options::new().allow(Allow::CONSTRAINTS));
    let derived: T = lifted.decode::<R, _>(bytes).expect(case);
    let value = ty.options(lifted).decode::<R>(bytes).expect(case);
    let expected = if is_valid { Ok(()) } else { Err(ErrorKind::Constraint) };
    assert_eq!([kind(T::decode::<R>(bytes)), kind(ty.decode::<R>(bytes))], [expected; 2], "{case}");
    for written in [derived.encode::<R>(), ty.encode::<R>(&value)] {
        assert_eq!(written.map_err(|it| it.kind()), expected.map(|()| bytes.to_vec()), "{case}");
    }
}

/// `table` must have more than `fewer` rows.
fn check_table<T>(schema: &Schema, name: &str, table: &str, fewer: usize)
where
    T: for<'de> Asn1Decode<'de> + Asn1Encode,
{
    let rows = table.lines().skip(1);
    assert!(rows.clone().count() > fewer);
    for row in rows {
        let [_, verdict, der, _] = row.split('\t').collect::<Vec<_>>()[..] else { panic!("{row}") };
        check::<Der, T>(schema, name, &unhex(der), verdict == "valid", row);
    }
}

#[test]
fn kept_bytes_must_have_the_type_that_a_constraint_gives_them() {
    check_table::<Case>(&schema(), "Case", include_str!("messages.tsv"), 60);
}

#[test]
fn a_key_outside_a_type_is_checked_wherever_that_type_is_used() {
    check_table::<owned::moved::Use>(&moved(), "Use", include_str!("moved.tsv"), 40);
}

#[test]
fn an_except_does_not_refuse_bytes_for_a_type_that_is_checked_only_in_part() {
    let schema = schema();
    for (der, is_valid) in
        [("3005a003020102", true), ("3007a0053003800102", true), ("3005a0030101ff", false)]
    {
        check::<Der, owned::encoded::Unlike>(&schema, "Unlike", &unhex(der), is_valid, der);
    }
}

#[test]
fn a_path_may_lead_back_into_an_argument() {
    use owned::encoded::Back;
    let schema = schema();
    let der = |id: u8| unhex(&format!("3012 a010 a00a 3008 80010{id} a1030101ff a1020500"));
    check::<Der, Back>(&schema, "Back", &der(1), true, "1 is a BOOLEAN");
    // The key is beside the open type, which is then an enum.
    let wrong = der(2);
    let outcomes = [
        kind(Back::decode::<Der>(&wrong)),
        kind(schema.get("Back").unwrap().decode::<Der>(&wrong)),
    ];
    assert_eq!(outcomes, [Err(ErrorKind::UnexpectedTag); 2]);
}

#[test]
fn a_path_inside_with_components_starts_where_any_other_does() {
    let schema = moved();
    for (id, other) in [(1, 2), (2, 1)] {
        let der = unhex(&format!("300d 80010{id} a108 80010{other} a1030101ff"));
        check::<Der, owned::moved::Outermost>(&schema, "Outermost", &der, id == 1, "a BOOLEAN");
        let der = unhex(&format!("3010 80010{id} 810b 3009 a0028000 a1030101ff"));
        check::<Der, owned::moved::Aside>(&schema, "Aside", &der, id == 1, "a BOOLEAN");
    }
}

#[test]
fn they_are_tried_in_the_rules_of_the_message() {
    let schema = schema();
    for (id, is_valid) in [(1, true), (2, false)] {
        // In PER the bits of TRUE are also a digit, so the wrong value is 15.
        let uper = if is_valid { "c0600040" } else { "c07c0080" };
        check::<Uper, Late>(&schema, "Late", &unhex(uper), is_valid, uper);
        check::<Oer, Late>(&schema, "Late", &[0xc0, 1, 0xff, id], is_valid, "OER");
        let json = format!(r#"{{"value":true,"id":{id}}}"#);
        check::<Jer, Late>(&schema, "Late", json.as_bytes(), is_valid, &json);
        let xml = format!("<Late><value><BOOLEAN><true/></BOOLEAN></value><id>{id}</id></Late>");
        check::<Xer, Late>(&schema, "Late", xml.as_bytes(), is_valid, &xml);
    }
}

#[test]
fn a_tagged_open_type_in_a_string_is_tried_with_its_tag_and_no_second_length() {
    use owned::encoded::Tagged;
    let schema = schema();
    check::<Uper, Tagged>(&schema, "Tagged", &unhex("01 01 80"), true, "TRUE");
    check::<Der, Tagged>(
        &schema,
        "Tagged",
        &unhex("300c 800101 a107 8005 a5030101ff"),
        true,
        "tag",
    );
    check::<Der, Tagged>(&schema, "Tagged", &unhex("300a 800101 a105 8003 0101ff"), false, "none");
}

#[test]
fn a_path_without_dots_passes_over_a_nearer_member_of_its_name() {
    let schema = schema();
    for id in [1, 2] {
        let der = unhex(&format!("3011 80010{id} a10c 800a 3008 8001ff a1030101ff"));
        check::<Der, owned::encoded::Shadowed>(&schema, "Shadowed", &der, id == 1, "a BOOLEAN");
    }
}

#[test]
fn a_long_union_of_types_with_one_outer_key_is_checked() {
    let each =
        (0..12).map(|tag| format!("[{tag}] SEQUENCE {{ v KIND.&Type ({{Closed}}{{@id}}) }}"));
    let wide = format!(
        "Wide ::= SEQUENCE {{ id KIND.&id ({{Closed}}), all Values (WITH COMPONENT ({})) }} Values ::=",
        Vec::from_iter(each).join(" | ")
    );
    let schema = load(&include_str!("../../encoded.asn").replace("Values ::=", &wide));
    for (id, expected) in [(1, Ok(())), (2, Err(ErrorKind::Constraint))] {
        let der = unhex(&format!("3013 80010{id} a10e a005a0030101ff ab05a0030101ff"));
        assert_eq!(kind(schema.get("Wide").unwrap().decode::<Der>(&der)), expected);
    }
}

#[test]
fn they_are_tried_in_every_memory() {
    in_every_memory!(encoded::Late, unhex("3008 a0030101ff 810101"));
    let (wrong, bump) = (unhex("3008 a0030101ff 810102"), Bump::new());
    let outcomes = [
        kind(Options::new().in_arena(&bump).decode::<Der, arena::encoded::Late>(&wrong)),
        kind(in_place::encoded::Late::decode::<Der>(&wrong)),
    ];
    assert_eq!(outcomes, [Err(ErrorKind::Constraint); 2]);
}

#[test]
fn a_call_that_admits_bad_open_types_does_not_try_them() {
    let (wrong, lifted) =
        (unhex("3008 a0030101ff 810102"), Options::new().allow(Allow::BAD_OPEN_TYPES));
    assert!(lifted.decode::<Der, Late>(&wrong).is_ok());
    assert!(schema().get("Late").unwrap().options(lifted).decode::<Der>(&wrong).is_ok());
}

/// `inner` inside `depth` SEQUENCEs, each of which ends in `tail`.
fn nested(inner: &[u8], depth: usize, tail: &[u8]) -> Vec<u8> {
    [&[0x30, 0x80].repeat(depth), inner, &[tail, &[0, 0]].concat().repeat(depth)].concat()
}

#[test]
fn an_open_type_inside_itself_is_checked_at_every_depth() {
    let schema = load(include_str!("../../recursive.asn"));
    for (inner, expected) in
        [(&b"\x05\x00"[..], Ok(())), (b"\x01\x01\xff", Err(ErrorKind::Constraint))]
    {
        let ber = nested(inner, 12, &[]);
        let outcomes = [
            kind(Nest::decode::<Ber>(&ber)),
            kind(schema.get("Nest").unwrap().decode::<Ber>(&ber)),
        ];
        assert_eq!(outcomes, [expected; 2]);
    }
}

#[test]
fn trials_inside_each_other_share_the_limits_of_the_call() {
    let schema = load(include_str!("../../recursive.asn"));
    // Two types fit each level but for the innermost value, so there are 2^20 ways to fail.
    let (ber, small) = (nested(b"\x01\x01\xff", 20, &[]), Options::new().max_memory(1 << 16));
    let ty = schema.get("Nest").unwrap().options(small);
    let outcomes = [kind(small.decode::<Ber, Nest>(&ber)), kind(ty.decode::<Ber>(&ber))];
    assert_eq!(outcomes, [Err(ErrorKind::MemoryLimit); 2]);

    // In OER nothing but a trial looks into an open type.
    let layers = |depth| {
        (0..depth).fold(vec![1, 0, 0], |inner: Vec<u8>, _| {
            [&[inner.len() as u8], &inner[..], &[1]].concat()
        })
    };
    for (options, expected) in [
        (Options::new(), Ok(())),
        (Options::new().max_depth(8), Err(ErrorKind::DepthLimit)),
        (Options::new().max_stack(2048), Err(ErrorKind::StackLimit)),
    ] {
        let (oer, ty) = (layers(20), schema.get("Layer").unwrap().options(options));
        assert_eq!(
            [kind(options.decode::<Oer, Layer>(&oer)), kind(ty.decode::<Oer>(&oer))],
            [expected; 2]
        );
    }
}

#[test]
fn an_encoder_may_check_as_many_kept_bytes_as_a_decoder() {
    let schema = load(
        "M DEFINITIONS ::= BEGIN
        KIND ::= CLASS { &id INTEGER (0..255), &Type }
        Kinds KIND ::= { { &id 1, &Type OCTET STRING } }
        Late ::= SEQUENCE { value KIND.&Type ({Kinds}{@id}), id KIND.&id ({Kinds}) }
        END",
    );
    // The decoder copies the string twice and tries it once.
    let ty = schema.get("Late").unwrap().options(Options::new().scaled_memory(0, 4, 1 << 30));
    let der = [unhex("3083300008 0483300000"), vec![0; 3 << 20], unhex("020101")].concat();
    assert!(ty.encode::<Der>(&ty.decode::<Der>(&der).unwrap()).unwrap() == der);
}

#[test]
fn a_list_of_kept_values_has_its_default_in_every_memory() {
    let flags = in_every_memory!(encoded::Flags, unhex("3003 800101"));
    assert_eq!(flags.values, [Any::from_encoded::<Der>(vec![1, 1, 0xff]).unwrap()]);
}

#[test]
fn the_default_of_an_open_type_applies_under_each_key_whose_type_has_the_value() {
    let schema = schema();
    for (id, derived, text) in [
        (1, None, "{ id 1 }"),
        (2, Some(Numbers::Digit(5.into())), "{ id 2, value Digit : 5 }"),
        (3, None, "{ id 3 }"),
        (4, Some(Numbers::Integer2(5)), "{ id 4, value INTEGER : 5 }"),
    ] {
        let (der, ty) = ([0x30, 3, 0x80, 1, id], schema.get("Five").unwrap());
        assert_eq!(in_every_memory!(encoded::Five, der), Five { id, value: derived });
        let value = ty.decode::<Der>(&der).unwrap();
        assert_eq!((&*value.to_string(), ty.encode::<Der>(&value).unwrap()), (text, der.to_vec()));
    }
}

#[test]
fn a_default_applies_whatever_type_its_open_types_are_written_with() {
    let schema = schema();
    let ty = schema.get("Defaults").unwrap();
    assert_eq!(in_every_memory!(encoded::Defaults, [0x30, 0]), Defaults::default());
    // Each component in turn, sent with its default, which DER must not (X.690 11.5).
    for sent in [
        "3005 a003 020105",
        "300c a10a a003800102 a103020105",
        "300c a20a a003800109 a1030101ff",
        "300a a308 800101 a1030101ff",
        "3005 8403 0101ff",
    ] {
        let der = unhex(sent);
        let outcomes = [kind(Defaults::decode::<Der>(&der)), kind(ty.decode::<Der>(&der))];
        assert_eq!(outcomes, [Err(ErrorKind::NotCanonical); 2], "{sent}");
    }
}

#[test]
fn the_interpreter_refuses_bytes_without_a_key_under_a_known_one() {
    let (schema, lifted) = (schema(), Options::new().allow(Allow::BAD_OPEN_TYPES));
    let ty = schema.get("Typed").unwrap().options(lifted);
    let encode = |any| {
        ty.encode::<Der>(&Value::Sequence(vec![
            ("id", Value::Integer(1)),
            ("value", Value::Any(any)),
        ]))
    };
    let mut any = Any::from_encoded::<Der>(vec![5, 0]).unwrap();
    assert_eq!(encode(any.clone()), Ok(unhex("3007 800101 a1020500")));
    any.forget_key();
    let error = encode(any).unwrap_err();
    assert!(error.to_string().contains("the unknown variant has no key"), "{error}");
}

#[test]
fn open_types_that_share_an_outer_key_are_typed_whichever_objects_have_them() {
    let (schema, der) = (schema(), unhex("300a 800102 a105 a1030101ff"));
    let ty = schema.get("Sided").unwrap();
    let side = in_every_memory!(encoded::Sided, der).side;
    assert_eq!(side, SidedSide::Right(SidesRight::Boolean2(true)));
    assert_eq!(
        ty.decode::<Der>(&der).unwrap().to_string(),
        "{ id 2, side right : BOOLEAN : TRUE }"
    );
    // The key 1 has no such type (X.682 10.19), and the key 9 may get one.
    for (id, is_valid) in [(1, false), (9, true)] {
        let der = unhex(&format!("300a 8001{id:02x} a105 a1030101ff"));
        let outcomes =
            [owned::encoded::Sided::decode::<Der>(&der).is_ok(), ty.decode::<Der>(&der).is_ok()];
        assert_eq!(outcomes, [is_valid; 2]);
    }
}

#[test]
fn a_lone_zero_octet_in_an_any_is_named_as_the_fault() {
    // X.690 8.1.5: an end-of-contents has two.
    let error = <Any>::decode::<Der>(b"\x71\x01\x00").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Malformed, 2));
    assert!(error.to_string().contains("a zero octet"), "{error}");
}

#[test]
fn an_argument_has_the_type_of_its_key_in_every_link_of_a_chain() {
    let schema = load(include_str!("../../recursive.asn"));
    // The key selects NULL. The third link has that, or a BOOLEAN.
    for (der, is_valid) in [
        ("301b02010030163004a0020500a00e3004a0020500a0063004a0020500", true),
        ("301c02010030173004a0020500a00f3004a0020500a0073005a0030101ff", false),
    ] {
        check::<Der, owned::recursive::Linked>(&schema, "Linked", &unhex(der), is_valid, der);
    }
}
