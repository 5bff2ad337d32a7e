//! What the notation resolves to. The expected values follow from the clauses of X.680 to X.683.

use asn1_schema::Sources;
use asn1_schema::model::{
    ComponentList, Constraint, Kind, Model, Number, Presence, Ranges, Real, Role, Table, Type,
    Value,
};

fn modules(text: &str) -> Model {
    let mut sources = Sources::new();
    sources.add_bytes("m.asn", text.as_bytes());
    Model::resolve(&sources).unwrap()
}

fn module(defaults: &str, body: &str) -> Model {
    modules(&format!("M DEFINITIONS {defaults} ::= BEGIN\n{body}\nEND"))
}

fn ty<'a>(model: &'a Model, name: &str) -> &'a Type {
    &model[model.find(name).unwrap()].ty
}

fn members<'a>(model: &'a Model, name: &str) -> &'a ComponentList {
    model.base(ty(model, name)).members().unwrap()
}

/// The tags on the wire; a wrapper is followed by `>`.
fn tags(model: &Model, ty: &Type) -> String {
    model
        .tags(ty)
        .iter()
        .map(|tag| format!("{tag}{}", if tag.explicit { ">" } else { "" }))
        .collect()
}

fn member_tags(model: &Model, name: &str) -> Vec<String> {
    model
        .flattened(members(model, name))
        .map(|member| format!("{} {}", member.name, tags(model, &member.ty)))
        .collect()
}

fn constant(model: &Model, name: &str) -> Value {
    model.constants.iter().find(|constant| constant.name == name).unwrap().value.clone()
}

/// The effective constraints of `T`, and whether there was a warning.
fn effective(body: &str) -> String {
    let model = module("", body);
    let held = model.constraints(ty(&model, "T"));
    let end = |end: Number| {
        if end == Number::Min || end == Number::Max { String::new() } else { end.to_string() }
    };
    let show = |(name, held): (&str, Option<Constraint>)| {
        let held = held?;
        let parts = |set: &Ranges| {
            let parts =
                set.intervals().iter().map(|&(low, high)| format!("{}..{}", end(low), end(high)));
            Vec::from_iter(parts).join("|")
        };
        let (root, admitted) = (parts(&held.root), parts(held.admitted()));
        let is_implied = admitted == if held.extensible { ".." } else { &root };
        let within = if is_implied { String::new() } else { format!(" within {admitted}") };
        Some(format!("{name} {root}{}{within}", if held.extensible { "+" } else { "" }))
    };
    let mut shown: Vec<_> = [("value", held.value), ("size", held.size), ("from", held.alphabet)]
        .into_iter()
        .filter_map(show)
        .collect();
    shown.extend(model.warnings().first().map(|_| "warned".to_owned()));
    shown.join(", ")
}

fn table<'a>(model: &'a Model, name: &str, member: usize) -> &'a Table {
    let ty = &members(model, name).members[member].ty;
    match &model[ty.references()[0]].ty.kind {
        Kind::Table(table) => table,
        other => panic!("not a table: {other:?}"),
    }
}

#[test]
fn a_tag_follows_the_default_of_its_module_except_on_an_untagged_choice() {
    let body = "Pick ::= CHOICE { a NULL }  Tagged ::= [9] Pick
        T ::= SEQUENCE { a [0] BOOLEAN, b [1] Pick, c [2] Tagged, d [3] ANY, e [4] EXPLICIT NULL, f [5] IMPLICIT [6] EXPLICIT NULL }";
    assert_eq!(
        member_tags(&module("IMPLICIT TAGS", body), "T"),
        ["a [0]", "b [1]>", "c [2]>", "d [3]>", "e [4]>[UNIVERSAL 5]", "f [5]>[UNIVERSAL 5]"]
    );
    assert_eq!(
        member_tags(&module("", body), "T")[..3],
        ["a [0]>[UNIVERSAL 1]", "b [1]>", "c [2]>[9]>"]
    );
}

#[test]
fn automatic_tags_number_both_root_lists_before_the_additions() {
    let model = module(
        "AUTOMATIC TAGS",
        "T ::= SEQUENCE { a NULL, ..., b NULL, [[ 2: c NULL, d CHOICE { x NULL } ]], ..., e NULL }",
    );
    assert_eq!(member_tags(&model, "T"), ["a [0]", "b [2]", "c [3]", "d [4]>", "e [1]"]);
    let all = members(&model, "T");
    assert_eq!(
        Vec::from_iter(all.members.iter().map(|member| member.role)),
        [Role::Root, Role::Addition, Role::Group, Role::Root]
    );
    assert_eq!(all.insertion_point, Some(3));
}

#[test]
fn one_written_tag_turns_automatic_tagging_off() {
    let model = module("AUTOMATIC TAGS", "T ::= SEQUENCE { a [7] NULL, b BOOLEAN }");
    assert_eq!(member_tags(&model, "T"), ["a [7]", "b [UNIVERSAL 1]"]);
}

#[test]
fn a_tag_on_a_parameter_is_explicit() {
    let model = module(
        "AUTOMATIC TAGS",
        "P {X} ::= CHOICE { a NULL, b X }  Q {X} ::= SEQUENCE { a [5] X }  T ::= P {BOOLEAN}  U ::= Q {NULL}",
    );
    assert_eq!(member_tags(&model, "T"), ["a [0]", "b [1]>[UNIVERSAL 1]"]);
    assert_eq!(member_tags(&model, "U"), ["a [5]>[UNIVERSAL 5]"]);
}

#[test]
fn a_template_keeps_the_defaults_of_its_own_module_and_an_argument_those_of_its() {
    let model = modules(
        "A DEFINITIONS IMPLICIT TAGS ::= BEGIN IMPORTS P{} FROM B b-id n FROM C {1 2} WITH SUCCESSORS;  T ::= P { [n] NULL }  END
         B DEFINITIONS EXTENSIBILITY IMPLIED ::= BEGIN  P {X} ::= SEQUENCE { a [0] NULL, b X }  END
         C DEFINITIONS ::= BEGIN EXPORTS n; IMPORTS n FROM D; END
         D DEFINITIONS ::= BEGIN  n INTEGER ::= 4  END",
    );
    assert_eq!(member_tags(&model, "T"), ["a [0]>[UNIVERSAL 5]", "b [4]"]);
    assert_eq!(members(&model, "T").insertion_point, Some(2));
}

#[test]
fn components_of_takes_the_root_only_and_is_tagged_afresh() {
    let model = module(
        "AUTOMATIC TAGS",
        "B ::= SEQUENCE { x NULL, ..., y NULL }  T ::= SEQUENCE { a NULL, COMPONENTS OF B, z NULL }",
    );
    assert_eq!(member_tags(&model, "T"), ["a [0]", "x [1]", "z [2]"]);
    assert_eq!(members(&model, "T").insertion_point, None);
}

#[test]
fn a_selection_type_is_the_alternative_with_its_tag() {
    let model = module("IMPLICIT TAGS", "C ::= CHOICE { a [3] INTEGER, b [4] NULL }  T ::= a < C");
    assert_eq!(tags(&model, ty(&model, "T")), "[3]");
    assert!(matches!(model.base(ty(&model, "T")), Kind::Integer(_)));
}

#[test]
fn items_without_a_number_take_the_least_that_is_free() {
    let model = module("", "T ::= ENUMERATED { a (2), b, c (0), d, ..., e, f (9), g }");
    let Kind::Enumerated(items) = &ty(&model, "T").kind else { panic!() };
    assert_eq!(Vec::from_iter(items.items().map(|item| item.number)), [2, 1, 0, 3, 4, 9, 10]);
}

#[test]
fn constraints_combine_to_their_effective_form() {
    for (body, expected) in [
        ("T ::= INTEGER (1..3 | 4 | 9..MAX)", "value 1..4|9.."),
        ("T ::= INTEGER (0<..<10 ^ 5..20)", "value 5..9"),
        ("T ::= INTEGER {low (2), high (8)} (low..high, ..., 9)", "value 2..8+"),
        ("T ::= INTEGER (0..9 EXCEPT 5)", "value 0..9 within 0..4|6..9"),
        ("T ::= INTEGER (0..9 EXCEPT 9)", "value 0..9 within 0..8"),
        ("T ::= INTEGER (ALL EXCEPT 0)", "value .. within ..-1|1.."),
        ("T ::= INTEGER (0..9) (1..3, ...)", "value 1..3+ within 0..9"),
        ("T ::= INTEGER (0..7 EXCEPT 5, ...) (4..6)", "value 4..6 within 4..4|6..6"),
        ("T ::= IA5String (SIZE (1..4), ..., \"other\")", ""),
        ("U ::= UTF8String (SIZE (2))  T ::= IA5String (U)", "size 0.. within 2..2"),
        ("T ::= SET (INCLUDES SET SIZE (2) OF INTEGER (1)) OF INTEGER", "size 2..2"),
        ("A ::= INTEGER (0..7, ...)  T ::= A (MIN<..3)", "value 1..3"),
        ("A ::= INTEGER (0..7, ...)  T ::= A", "value 0..7+"),
        ("A ::= INTEGER (0..7, ...)  T ::= INTEGER (A | 20)", "value 0..7|20..20"),
        ("T INTEGER ::= { 1 | 5 }", "value 1..1|5..5"),
        ("T ::= INTEGER (0..7 ! 3)", "value 0..7"),
        ("P {INTEGER : n} ::= OCTET STRING (SIZE (1..n))  T ::= P {6}", "size 1..6"),
        ("T ::= OCTET STRING (SIZE (MIN..2), ...)", "size 0..2+"),
        ("T ::= SET SIZE (2 | 5) OF NULL", "size 2..2|5..5"),
        (
            "T ::= IA5String (SIZE (1..4, ...) ^ FROM (\"ab\" | \"0\"..\"2\"))",
            "size 1..4+, from 48..50|97..98",
        ),
        ("T ::= IA5String (SIZE (1..4, ...)) (FROM (\"a\"))", "size 1..4, from 97..97"),
        ("T ::= NumericString (FROM (MIN..\"3\"))", "from 32..32|48..51"),
        ("T ::= BMPString (FROM ({0, 0, 1, 0}..{0, 0, 1, 9}))", "from 256..265"),
        ("T ::= IA5String (FROM (\"a\") | FROM (\"b\"))", "from 97..98"),
        ("T ::= IA5String (SIZE (1) | FROM (\"b\"))", ""),
        ("T ::= IA5String (SIZE (3) ^ PATTERN \"a*\")", "size 3..3, warned"),
        ("T ::= REAL (WITH COMPONENTS { ..., mantissa (0..9) })", ""),
    ] {
        assert_eq!(effective(body), expected, "{body}");
    }
}

#[test]
fn values_are_read_against_their_types() {
    let model = module(
        "",
        r#"base OBJECT IDENTIFIER ::= { iso member-body us (840) }  n INTEGER ::= 7  rel RELATIVE-OID ::= { 8 9 }
        oid OBJECT IDENTIFIER ::= { base n rel last (n) }
        bits BIT STRING { a (0), c (2), d (3) } ::= { c }
        octets OCTET STRING ::= 'A1B'H
        text IA5String ::= { "say ""a"" ", {4, 1} }
        real REAL ::= { mantissa 3, base 2, exponent -1 }
        Pick ::= CHOICE { e ENUMERATED { x, y }, l SEQUENCE OF INTEGER { one (1) } }
        pair SEQUENCE { p Pick, q Pick } ::= { p e : y, q l : { one, M.n, -2 } }"#,
    );
    assert_eq!(constant(&model, "oid"), Value::Oid(vec![1, 2, 840, 7, 8, 9, 7]));
    assert_eq!(constant(&model, "bits"), Value::Bits(vec![false, false, true]));
    assert_eq!(constant(&model, "octets"), Value::Octets(vec![0xa1, 0xb0]));
    assert_eq!(constant(&model, "text"), Value::Text("say \"a\" A".into()));
    assert_eq!(constant(&model, "real"), Value::Real(Real(1.5)));
    let choice = |name: &str, value| Value::Choice(name.into(), Box::new(value));
    let (p, q) = (
        choice("e", Value::Enumerated("y".into())),
        choice("l", Value::List([1, 7, -2].map(Number::from).map(Value::Integer).into())),
    );
    assert_eq!(constant(&model, "pair"), Value::Sequence(vec![("p".into(), p), ("q".into(), q)]));
}

const CLASS: &str =
    "KIND ::= CLASS { &id INTEGER UNIQUE, &Type DEFAULT NULL, &urgent BOOLEAN DEFAULT FALSE }
        WITH SYNTAX { [&Type,] ID &id [URGENT &urgent] }
    one KIND ::= { BOOLEAN, ID 1 URGENT TRUE }
    nth {INTEGER : n} KIND ::= { ID n }
    Few KIND ::= { one | nth {2} }
    Kinds KIND ::= { Few | one, ..., { IA5String, ID 3 } }";

#[test]
fn a_table_constraint_gives_a_row_for_each_object() {
    let model = module(
        "",
        &format!(
            "{CLASS} T ::= SEQUENCE {{ id KIND.&id ({{Kinds}}), all SET OF KIND.&Type ({{Kinds}}{{@id}}) }}"
        ),
    );
    let table = table(&model, "T", 1);
    let rows =
        Vec::from_iter(table.rows.iter().map(|row| (row.key.clone(), row.ty.kind.universal_tag())));
    assert_eq!(
        rows,
        [
            (Value::Integer(1.into()), Some(1)),
            (Value::Integer(2.into()), Some(5)),
            (Value::Integer(3.into()), Some(22))
        ]
    );
    assert!(table.extensible);
    assert_eq!(members(&model, "T").members[1].sibling_key(), Some("id"));
    assert_eq!(model.warnings(), []);
}

#[test]
fn a_closed_table_enforces_the_constraint_on_its_key() {
    let model = module(
        "",
        &format!(
            "{CLASS} T ::= SEQUENCE {{ id KIND.&id ({{Few}}), v KIND.&Type ({{Few}}{{@.id}}) }}"
        ),
    );
    assert!(!table(&model, "T", 1).extensible);
    assert_eq!(model.warnings(), []);
}

#[test]
fn an_open_type_without_an_earlier_key_stays_encoded_and_only_a_wrong_path_gives_a_warning() {
    for written in [
        "SEQUENCE { id INTEGER, v SEQUENCE { v KIND.&Type ({Kinds}{@id}) } }",
        "SEQUENCE { v KIND.&Type ({Kinds}{@id}), id KIND.&id ({Kinds}) }",
        "SEQUENCE { ..., id [0] KIND.&id ({Kinds}), ..., v [1] KIND.&Type ({Kinds}{@id}) }",
        "SET { id [1] KIND.&id ({Kinds}), v [0] KIND.&Type ({Kinds}{@id}) }",
    ] {
        let mut model = module("", &format!("{CLASS} T ::= {written}"));
        model.retain(&[model.find("T").unwrap()]);
        assert!(
            !model
                .definitions
                .iter()
                .any(|it| matches!(&it.ty.kind, Kind::Table(it) if !it.is_keyless())),
            "{written}"
        );
        let warnings = Vec::from_iter(model.warnings().iter().map(|it| it.message().to_owned()));
        match written.contains("id INTEGER") {
            true => assert!(warnings[0].contains("X.682 10.14"), "{warnings:?}"),
            false => assert!(warnings.is_empty(), "{warnings:?}"),
        }
    }
}

#[test]
fn fields_can_be_read_from_objects() {
    let model =
        module("", &format!("{CLASS} T ::= SEQUENCE {{ a one.&Type DEFAULT one.&urgent }}"));
    assert_eq!(members(&model, "T").members[0].presence, Presence::Default(Value::Boolean(true)));
}

#[test]
fn the_built_in_sequences_have_their_universal_tags() {
    let model = module(
        "",
        "T ::= SEQUENCE { a EXTERNAL, b INSTANCE OF TYPE-IDENTIFIER, c EMBEDDED PDV, d CHARACTER STRING, e ObjectDescriptor }",
    );
    assert_eq!(
        member_tags(&model, "T"),
        [
            "a [UNIVERSAL 8]",
            "b [UNIVERSAL 8]",
            "c [UNIVERSAL 11]",
            "d [UNIVERSAL 29]",
            "e [UNIVERSAL 7]"
        ]
    );
}

#[test]
fn containing_on_a_named_string_keeps_its_tag_and_size() {
    let model = module(
        "IMPLICIT TAGS",
        "S ::= [2] OCTET STRING (SIZE (1..9))  T ::= S (CONTAINING BOOLEAN)",
    );
    let containing = ty(&model, "T");
    assert!(
        matches!(&containing.kind, Kind::Containing { bits: false, inner } if matches!(inner.kind, Kind::Boolean))
    );
    assert_eq!(tags(&model, containing), "[2]");
    assert_eq!(
        model.constraints(containing).size.unwrap().root.intervals(),
        [(1.into(), 9.into())]
    );
}

#[test]
fn equal_arguments_share_one_instance_even_when_it_recurses() {
    let model = module(
        "AUTOMATIC TAGS",
        "L {X} ::= SEQUENCE { head X, tail L {X} OPTIONAL }  T ::= SEQUENCE { a L {NULL}, b L {NULL}, c L {BOOLEAN} }",
    );
    assert_eq!(
        Vec::from_iter(model.definitions.iter().map(|definition| &*definition.name)),
        ["T", "L-Null", "L-Boolean"]
    );
}

#[test]
fn comments_go_to_what_they_stand_above_or_beside() {
    let model = module(
        "",
        "-- A heading\n\n-- About T\nT ::= SEQUENCE { -- and more\n  a NULL, -- about a,\n          -- continued\n  /* about /* nested */ b */\n  b BOOLEAN -- inline -- OPTIONAL\n}",
    );
    assert_eq!(model[model.find("T").unwrap()].docs, ["About T", "and more"]);
    let [a, b] = &members(&model, "T").members[..] else { panic!() };
    assert_eq!(a.docs, ["about a,", "continued"]);
    assert_eq!(b.docs, ["about /* nested */ b", "inline"]);
    assert_eq!(b.presence, Presence::Optional);
}

#[test]
fn a_module_of_1988_may_define_and_export_the_newer_strings() {
    let model = modules(
        "A DEFINITIONS ::= BEGIN  UTF8String ::= [UNIVERSAL 12] IMPLICIT OCTET STRING  END
         B DEFINITIONS ::= BEGIN  IMPORTS UTF8String FROM A;  T ::= UTF8String  END",
    );
    assert!(matches!(ty(&model, "T").kind, Kind::String(_)));
}

#[test]
fn a_default_of_no_known_type_is_dropped_with_its_cause() {
    let class = "C ::= CLASS { &id INTEGER, &T }";
    for (member, cause) in [
        ("v C.&T DEFAULT 5", "X.681 14.8"),
        ("o OCTET STRING (CONTAINING NULL) DEFAULT '0500'H", "X.680 22.20 and 23.10"),
    ] {
        let model = module("AUTOMATIC TAGS", &format!("{class} T ::= SEQUENCE {{ {member} }}"));
        assert_eq!(members(&model, "T").members.last().unwrap().presence, Presence::Optional);
        assert!(model.warnings().iter().any(|each| each.to_string().contains(cause)), "{member}");
    }
}
