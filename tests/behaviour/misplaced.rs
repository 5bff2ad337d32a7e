//! A known member never passes for an unknown extension, nor the other way round.

use asn1_core::{
    Asn1Codec, Asn1Decode, Asn1Encode, Ber, Cer, Compact, Der, ErrorKind, Jer, Rules,
    UnknownAdditions, UnknownAlternative,
};
use asn1_core_suite::{Rule, unhex};

use crate::expect::kind;
use crate::trio::Trio;

#[derive(Debug, Default, PartialEq, Asn1Codec)]
#[asn1(extensible)]
struct Account {
    #[asn1(implicit = 0)]
    user: u8,
    #[asn1(implicit = 1, default = false)]
    read_only: bool,
    #[asn1(implicit = 2)]
    quota: Option<u8>,
    #[asn1(implicit = 3, extension)]
    expires: Option<u8>,
    #[asn1(unknown)]
    unknown: UnknownAdditions,
}

fn account() -> Trio<Account> {
    Trio::new(
        "SEQUENCE { user [0] INTEGER, readOnly [1] BOOLEAN DEFAULT FALSE, \
         quota [2] INTEGER OPTIONAL, ..., expires [3] INTEGER OPTIONAL }",
    )
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(extensible)]
struct Blank {
    #[asn1(unknown)]
    unknown: UnknownAdditions,
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(extensible)]
struct Plain {
    a: Option<u8>,
    #[asn1(unknown)]
    unknown: UnknownAdditions,
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(extensible)]
enum Pick {
    #[asn1(implicit = 5)]
    Five(bool),
    #[asn1(unknown)]
    Unknown(UnknownAlternative),
}

#[derive(Debug, PartialEq, Asn1Codec)]
struct Picked {
    #[asn1(implicit = 0)]
    flag: Option<bool>,
    pick: Pick,
}

#[test]
fn a_member_that_comes_late_twice_or_behind_an_unknown_one_is_refused_by_name() {
    let account = account();
    account.refuses::<Der, Der>("3009 800107 820105 8101ff", "`readOnly`");
    account.refuses::<Cer, Cer>("3080 800107 820105 8101ff 0000", "`readOnly`");
    account.refuses::<Der, Der>("3008 800101 8900 820109", "`quota`");
    account.refuses::<Ber, Ber>("3009 800107 830101 830163", "`expires`");
    account.refuses::<Ber, Ber>("3006 800107 800108", "`user`");
    account.passes_on::<Der>("300a 800107 830101 8900 8900");
    assert_eq!(Account::decode::<Der>(&unhex("3006 800107 800108")).unwrap_err().offset(), 5);
}

#[test]
fn a_misplaced_member_is_called_by_its_identifier_also_where_the_rust_name_differs() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(extensible)]
    struct Renamed {
        #[asn1(implicit = 0, name = "is-on")]
        enabled: bool,
    }
    let renamed = Trio::<Renamed>::new("SEQUENCE { is-on [0] BOOLEAN, ... }");
    renamed.refuses::<Der, Der>("3006 8001ff 8001ff", "`is-on` comes out of order, or twice");
}

#[test]
fn a_newer_addition_may_have_the_universal_tag_of_a_known_member() {
    Trio::<Plain>::new("SEQUENCE { a INTEGER OPTIONAL, ... }")
        .passes_on::<Der>("3006 0101ff 020105");
    assert_eq!(Plain::decode::<Der>(&unhex("3006 0101ff 020105")).unwrap().a, None);
}

#[test]
fn members_of_a_group_and_of_a_second_root_list_keep_their_places() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Group {
        #[asn1(implicit = 1)]
        late: Option<u8>,
        #[asn1(implicit = 2)]
        early: Option<u8>,
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(extensible)]
    struct Split {
        #[asn1(extension_group)]
        late: Option<Group>,
        #[asn1(unknown)]
        unknown: UnknownAdditions,
        #[asn1(implicit = 8)]
        first: u8,
        #[asn1(implicit = 9)]
        second: Option<u8>,
    }

    let split = Trio::<Split>::new(
        "SEQUENCE { ..., [[ late [1] INTEGER OPTIONAL, early [2] INTEGER OPTIONAL ]], ..., \
         first [8] INTEGER, second [9] INTEGER OPTIONAL }",
    );
    split.passes_on::<Der>("300e 810101 820102 8500 880108 890109");
    split.refuses::<Der, Der>("3009 820102 810101 880108", "`late`");
    split.refuses::<Der, Der>("3006 890109 880108", "`second`");

    let keeping = |json: &str| {
        let unknown = Blank::decode::<Jer>(json.as_bytes()).unwrap().unknown;
        Split { late: None, unknown, first: 8, second: None }
    };
    is_refused::<Jer>(&keeping(r#"{"early":1}"#));
    // The name of a field that is no member is free.
    let json = keeping(r#"{"unknown":1}"#).encode::<Jer>().unwrap();
    assert_eq!(json, br#"{"unknown":1,"first":8}"#);

    let blank = Trio::<Blank>::new("SEQUENCE { ... }").schema;
    let kept = blank.get("T").unwrap().decode::<Jer>(br#"{"early":1}"#).unwrap();
    let grouped = Trio::<Blank>::new("SEQUENCE { ..., [[ early INTEGER ]] }").schema;
    assert_eq!(kind(grouped.get("T").unwrap().encode::<Jer>(&kept)), ErrorKind::Duplicate);
}

#[test]
fn a_member_is_not_taken_for_an_unknown_alternative_of_an_untagged_choice() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Maybe {
        #[asn1(implicit = 0)]
        flag: Option<bool>,
        #[asn1(implicit = 1)]
        count: u8,
        pick: Option<Pick>,
    }

    let pick = "pick CHOICE { five [5] BOOLEAN, ... }";
    let picked = Trio::<Picked>::new(&format!("SEQUENCE {{ flag [0] BOOLEAN OPTIONAL, {pick} }}"));
    picked.passes_on::<Der>("3006 8001ff 860100");
    picked.refuses::<Der, Der>("3006 8001ff 800100", "`flag`");
    let maybe =
        format!("SEQUENCE {{ flag [0] BOOLEAN OPTIONAL, count [1] INTEGER, {pick} OPTIONAL }}");
    let maybe = Trio::<Maybe>::new(&maybe);
    maybe.passes_on::<Der>("3006 810101 860100");
    maybe.refuses::<Ber, Ber>("3006 810101 8001ff", "`flag`");
}

#[track_caller]
fn is_refused<R: Rules>(value: &impl Asn1Encode) {
    assert_eq!(kind(value.encode::<R>()), ErrorKind::Duplicate);
    assert_eq!(kind(value.encode::<Compact<R>>()), ErrorKind::Duplicate);
}

#[test]
fn kept_additions_are_not_written_where_they_would_be_read_as_known_members() {
    let kept = |der| Blank::decode::<Der>(&unhex(der)).unwrap().unknown;
    is_refused::<Der>(&Account { unknown: kept("3005 8900 8101ff"), ..Account::default() });
    is_refused::<Ber>(&Plain { a: None, unknown: kept("3003 020105") });
    let unknown = Blank::decode::<Jer>(br#"{"x":1,"readOnly":true}"#).unwrap().unknown;
    is_refused::<Jer>(&Account { unknown, ..Account::default() });

    let account = Account { unknown: kept("3002 8900"), ..Account::default() };
    assert_eq!(account.encode::<Der>(), Ok(unhex("3005 800100 8900")));
}

#[test]
fn a_kept_alternative_is_not_written_where_it_would_be_read_as_a_known_member() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(extensible)]
    enum Newer {
        #[asn1(implicit = 5)]
        Five(bool),
        #[asn1(implicit = 6, extension)]
        Six(bool),
        #[asn1(unknown)]
        Unknown(UnknownAlternative),
    }

    let pick = Pick::decode::<Der>(&unhex("8001ff")).unwrap();
    is_refused::<Der>(&Picked { flag: None, pick });
    for &rule in Rule::ALL {
        let older = rule.decode(&rule.encode(&Newer::Six(true)).unwrap()).unwrap();
        let Pick::Unknown(kept) = older else { panic!("{older:?}") };
        assert_eq!(kind(rule.encode(&Newer::Unknown(kept))), ErrorKind::Duplicate, "{rule:?}");
    }
}

#[test]
fn jer_refuses_a_known_member_that_comes_twice_around_an_unknown_one() {
    let json = br#"{"user":1,"expires":1,"x":0,"expires":2}"#;
    account().refuses::<Jer, Jer>(&asn1_core_suite::hex(json), "expires: a member of the object");
}
