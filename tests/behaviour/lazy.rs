//! `Lazy`: what it reads, what `get` and `iter` remember of the call, and what it writes.

use asn1_core::dynamic::Export;
use asn1_core::{
    Allow, Any, Aper, Asn1Codec, Asn1Decode, Asn1Encode, Asn1Schema, Ber, Containing, Der, Error,
    ErrorKind, Jer, Lazy, Oer, Options, Rules, Uper, Xer, max_encoded_len,
};
use asn1_core_suite::unhex;

use crate::expect::kind;

#[derive(Debug, PartialEq, Asn1Codec, Asn1Schema)]
struct Parcel {
    #[asn1(implicit = 1)]
    first: Option<Lazy<(u8, bool)>>,
    second: Option<Lazy<Vec<u16>>>,
}

#[test]
fn it_has_the_tag_of_its_type_and_so_can_be_absent_or_retagged() {
    let both = Parcel::decode::<Der>(&unhex("300d a106 020107 0101ff 3003 020109")).unwrap();
    let first = both.first.unwrap();
    assert_eq!(first.as_bytes(), unhex("a106 020107 0101ff"));
    assert_eq!(first.get_from::<Der>(), Ok((7, true)));
    assert_eq!(first.encode::<Der>().unwrap(), unhex("3006 020107 0101ff"));
    assert_eq!(first, Lazy::new::<Der>(&(7, true)).unwrap());
    assert_eq!(Parcel::decode::<Der>(&unhex("3002 3000")).unwrap().first, None);
    assert_eq!(kind(Lazy::<bool>::decode::<Der>(&unhex("020100"))), ErrorKind::UnexpectedTag);
}

#[test]
fn get_and_iter_use_the_rules_that_the_bytes_came_in() {
    type List = Lazy<Vec<bool>>;
    for list in [
        List::decode::<Der>(&unhex("3006 0101ff 010100")),
        List::decode::<Ber>(&unhex("3080 010101 010100 0000")),
        List::decode::<Uper>(&unhex("02 80")),
        List::decode::<Oer>(&unhex("0102 01 00")),
        List::decode::<Jer>(b"[true, false]"),
    ] {
        let list = list.unwrap();
        assert_eq!(list.get(), Ok(vec![true, false]), "{list:?}");
        assert_eq!(list.iter().collect::<Vec<_>>(), [Ok(true), Ok(false)], "{list:?}");
    }
    let not_der = List::decode::<Der>(&unhex("3003 010101")).unwrap();
    assert_eq!(kind(not_der.get()), ErrorKind::NotCanonical);
    assert_eq!(kind(not_der.iter().next().unwrap()), ErrorKind::NotCanonical);
}

#[test]
fn a_tag_that_is_given_by_its_octets_holds_for_get() {
    #[derive(Asn1Codec)]
    struct Card {
        #[asn1(implicit = octets(0x5F01))]
        version: Lazy<Vec<u8>>,
        #[asn1(implicit = octets(0x71))]
        info: Lazy<u8>,
    }
    let der = unhex("3007 5f010107 710100");
    let card = Card::decode::<Der>(&der).unwrap();
    assert_eq!((card.version.get_from::<Der>(), card.info.get_from::<Der>()), (Ok(vec![7]), Ok(0)));
    assert_eq!(card.encode::<Der>().unwrap(), der);
}

#[test]
fn only_the_length_is_read_and_the_error_has_its_offset_in_the_whole_message() {
    let der = unhex("3007 3005 020109 ffff");
    let parcel = Parcel::decode::<Der>(&der).unwrap();
    assert_eq!(parcel.encode::<Der>().unwrap(), der);
    let error = parcel.second.unwrap().get_from::<Der>().unwrap_err();
    assert_eq!((error.kind(), error.offset(), error.path()), (ErrorKind::Malformed, 7, "[1]"));

    // A length of two octets, which hold no list.
    let contained = Containing::<Lazy<Vec<u16>>>::decode::<Uper>(&unhex("02 05 00")).unwrap();
    assert_eq!(contained.get_from::<Uper>().unwrap_err().offset(), 16);
    let string = Lazy::<Containing<Vec<u16>>>::decode::<Oer>(&unhex("02 01 05")).unwrap();
    assert_eq!(string.get_from::<Oer>().unwrap_err().offset(), 3);
}

#[test]
fn get_has_the_options_of_the_call_that_read_the_message() {
    fn get<T: for<'a> Asn1Decode<'a>>(options: Options, der: &str) -> Result<T, Error> {
        options.decode::<Der, Lazy<T, &[u8]>>(&unhex(der)).unwrap().get_from::<Der>()
    }
    let strict = Options::new();
    assert_eq!(kind(get::<u8>(strict, "02020005")), ErrorKind::Malformed);
    assert_eq!(get::<u8>(strict.allow(Allow::PADDED_NUMBERS), "02020005"), Ok(5));
    assert!(get::<Any>(strict, "02020005").is_ok());
    assert!(get::<Any>(strict.check_kept_contents(true), "02020005").is_err());
    assert!(get::<Vec<u8>>(strict.max_memory(3), "0403 010203").is_ok());
    assert_eq!(kind(get::<Vec<u8>>(strict.max_memory(2), "0403 010203")), ErrorKind::MemoryLimit);
    assert_eq!(kind(get::<Vec<bool>>(strict.max_stack(0), "3000")), ErrorKind::StackLimit);
}

#[derive(Debug, Asn1Codec)]
struct Chain {
    next: Option<Lazy<Chain>>,
}

/// Follows a chain to its end, and gives its length.
fn follow<R: Rules>(options: Options, bytes: &[u8]) -> Result<usize, Error> {
    let (mut chain, mut len) = (options.decode::<R, Chain>(bytes)?, 1);
    while let Some(next) = chain.next {
        (chain, len) = (next.get_from::<R>()?, len + 1);
    }
    Ok(len)
}

#[test]
fn nesting_cannot_escape_the_depth_limit() {
    let ber = |levels: usize| unhex(&format!("3080*{levels} 0000*{levels}"));
    assert_eq!(follow::<Ber>(Options::new(), &ber(128)), Ok(128));
    let error = follow::<Ber>(Options::new(), &ber(129)).unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::DepthLimit, 256));

    // Without a length, the end of a chain is found by going down it.
    assert_eq!(follow::<Oer>(Options::new(), &unhex("80*127 00")), Ok(128));
    assert_eq!(kind(follow::<Oer>(Options::new(), &unhex("80*128 00"))), ErrorKind::DepthLimit);
    let unbounded = Options::new().max_depth(usize::MAX);
    assert_eq!(kind(follow::<Oer>(unbounded, &unhex("80*1000000 00"))), ErrorKind::StackLimit);
}

#[derive(Debug, PartialEq, Asn1Codec)]
struct Setting {
    id: u8,
    #[asn1(defined_by = id)]
    value: Lazy<Value>,
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(open = u8)]
enum Value {
    #[asn1(key = 1)]
    Flag(bool),
    #[asn1(key = 2)]
    Octets(Vec<u8>),
    #[asn1(key = 3, absent)]
    Nothing,
}

#[test]
fn an_open_enum_keeps_its_key() {
    let mut setting = Setting::decode::<Der>(&unhex("3006 020101 0101ff")).unwrap();
    assert_eq!(setting.value.get_from::<Der>(), Ok(Value::Flag(true)));
    setting.id = 2;
    assert_eq!(kind(setting.encode::<Der>()), ErrorKind::KeyMismatch);
    setting.value = Lazy::new::<Der>(&Value::Octets(vec![9])).unwrap();
    assert_eq!(setting.encode::<Der>().unwrap(), unhex("3006 020102 040109"));

    let nothing = Setting { id: 3, value: Lazy::new::<Der>(&Value::Nothing).unwrap() };
    assert_eq!(nothing.encode::<Der>().unwrap(), unhex("3003 020103"));
    let read = Setting::decode::<Der>(&unhex("3003 020103")).unwrap();
    assert_eq!((read.value.get_from::<Der>(), &read), (Ok(Value::Nothing), &nothing));
    assert_eq!(kind(Setting::decode::<Der>(&unhex("3003 020101"))), ErrorKind::MissingField);
}

#[test]
fn an_open_type_in_fragments_is_joined() {
    // X.691 11.9.3.8: the 16,386 octets of the open type hold a string of 16,384.
    let aper = unhex("80 02 c1 c1 07*16383 02 07 00");
    let setting = Setting::decode::<Aper>(&aper).unwrap();
    assert_eq!(setting.value.get_from::<Aper>(), Ok(Value::Octets(vec![7; 16384])));
    assert_eq!(setting.encode::<Aper>().unwrap(), aper);
}

#[test]
fn bytes_are_neither_read_nor_written_in_rules_that_they_may_break() {
    let ber = Lazy::<bool>::decode::<Ber>(&unhex("010101")).unwrap();
    assert_eq!(ber.encode::<Ber>().unwrap(), unhex("010101"));
    assert_eq!(kind(ber.encode::<Der>()), ErrorKind::WrongRules);
    assert_eq!(kind(ber.encode::<Oer>()), ErrorKind::WrongRules);
    assert_eq!(kind(ber.get_from::<Oer>()), ErrorKind::WrongRules);

    // A whole message has padding, which the next field must not be put behind.
    let whole = Lazy::<bool>::decode::<Uper>(&[0x80]).unwrap();
    assert_eq!(kind((whole, true).encode::<Uper>()), ErrorKind::WrongRules);
}

#[test]
fn received_aligned_per_moves_within_an_octet_only_if_its_padding_is_known() {
    let aper = unhex("80 01 07");
    let (_, string) = <(bool, Lazy<Containing<u8>>)>::decode::<Aper>(&aper).unwrap();
    assert_eq!((true, true, string).encode::<Aper>().unwrap(), unhex("c0 01 07"));
    let (_, octets) = <(bool, Lazy<Vec<u8>>)>::decode::<Aper>(&aper).unwrap();
    assert_eq!(kind((true, true, octets).encode::<Aper>()), ErrorKind::WrongRules);
}

#[test]
fn what_is_got_from_borrowed_bytes_outlives_the_lazy_value() {
    fn words(der: &[u8]) -> (Vec<&str>, impl Iterator<Item = Result<&str, Error>>, &[u8]) {
        let lazy = Lazy::<Vec<&str>, &[u8]>::decode::<Der>(der).unwrap();
        (lazy.get_from::<Der>().unwrap(), lazy.iter_from::<Der>(), lazy.as_bytes())
    }
    let der = unhex("3003 0c0161");
    let (all, each, bytes) = words(&der);
    assert_eq!((all, each.collect(), bytes), (vec!["a"], Ok(vec!["a"]), &der[..]));
}

#[test]
fn the_iterator_follows_fragments_and_explicit_tags_and_stops_at_an_error() {
    let bits = Lazy::<Vec<bool>>::decode::<Uper>(&unhex("c1 ff*2048 02 40")).unwrap();
    let bits: Vec<_> = bits.iter_from::<Uper>().map(Result::unwrap).collect();
    assert_eq!((bits.len(), &bits[16383..]), (16386, &[true, false, true][..]));

    #[derive(Asn1Decode)]
    #[asn1(explicit = 5)]
    struct Wrapped(#[allow(dead_code)] Vec<bool>);
    let wrapped =
        Lazy::<Wrapped>::decode::<Ber>(&unhex("a580 3080 0101ff 010100 0000 0000")).unwrap();
    assert!(wrapped.iter_as::<Ber, bool>().eq([Ok(true), Ok(false)]));

    let broken = Lazy::<Vec<bool>>::decode::<Der>(&unhex("3008 0101ff 0500 0101ff")).unwrap();
    let kinds = broken.iter_from::<Der>().map(|item| item.map_err(|error| error.kind()));
    assert!(kinds.eq([Ok(true), Err(ErrorKind::UnexpectedTag)]));
}

#[test]
fn a_few_bytes_do_not_give_the_iterator_elements_without_end() {
    let options = Options::new().max_memory(100);
    let nulls = options.decode::<Oer, Lazy<Vec<()>>>(&unhex("04 ffffffff")).unwrap();
    assert_eq!(nulls.iter_from::<Oer>().count(), 101);
    assert_eq!(kind(nulls.iter_from::<Oer>().last().unwrap()), ErrorKind::MemoryLimit);
    let placed = options.decode::<Oer, (Lazy<Vec<()>>,)>(&unhex("04 ffffffff"));
    assert_eq!(kind(placed), ErrorKind::MemoryLimit);
}

#[test]
fn a_default_is_compared_by_its_bytes_under_any_tag() {
    #[derive(Debug, PartialEq, Asn1Codec)]
    struct Defaulted {
        #[asn1(implicit = 0, default = Lazy::new::<Der>(&5).unwrap())]
        level: Lazy<u8>,
    }
    let default = Defaulted::decode::<Der>(&unhex("3000")).unwrap();
    assert_eq!(
        (default.level.get_from::<Der>(), default.encode::<Der>()),
        (Ok(5), Ok(unhex("3000")))
    );
    assert_eq!(kind(Defaulted::decode::<Der>(&unhex("3003 800105"))), ErrorKind::NotCanonical);
    assert!(Defaulted::decode::<Der>(&unhex("3003 800106")).is_ok());
}

#[test]
fn it_is_exported_as_its_type_and_bounded_by_its_storage() {
    let schema = Export::new("M").with::<Parcel>().to_schema().unwrap();
    let value = schema.get("Parcel").unwrap().decode::<Der>(&unhex("3005 3003 020109")).unwrap();
    assert_eq!(schema.get("Parcel").unwrap().encode::<Oer>(&value).unwrap(), unhex("40 0101 0009"));

    type Small = Lazy<Vec<u8>, heapless::Vec<u8, 10>>;
    assert_eq!([max_encoded_len::<Der, Small>(), max_encoded_len::<Oer, Small>()], [10, 10]);
}

#[test]
fn binary_bytes_pass_through_json_and_back() {
    fn returns<R: Rules>(text: &str) {
        type Both = (Setting, Lazy<Vec<u8>>);
        let json = Both::decode::<R>(&unhex(text)).unwrap().encode::<Jer>().unwrap();
        let back = Both::decode::<Jer>(&json).unwrap();
        assert_eq!(
            (back.encode::<R>(), back.0.value.get_from::<R>()),
            (Ok(unhex(text)), Ok(Value::Flag(true)))
        );
    }
    returns::<Der>("300b 3006 020101 0101ff 040107");
    returns::<Uper>("80 80 c0 00 83 80");
}

#[test]
fn serde_keeps_the_bytes_and_the_key_and_checks_the_framing() {
    let setting = Setting::decode::<Aper>(&unhex("80 02 02 01 07")).unwrap();
    let json = serde_json::to_string(&setting.value).unwrap();
    assert_eq!(json, r#"["APER","0107",1,[3,0,0,65535]]"#);
    let value: Lazy<Value> = serde_json::from_str(&json).unwrap();
    assert_eq!(value.get_from::<Aper>(), Ok(Value::Octets(vec![7])));
    assert_eq!(Setting { id: 2, value }.encode::<Aper>().unwrap(), unhex("80 02 02 01 07"));

    let read = |json| serde_json::from_str::<Lazy<bool>>(json).map(|lazy| lazy.get_from::<Der>());
    assert_eq!(read(r#"["DER","0101ff",0,[0,0,0,65535]]"#).unwrap(), Ok(true));
    assert!(read(r#"["DER","0102ff",0,[0,0,0,65535]]"#).is_err());
    assert!(read(r#"["DER","0101ff",0,[0,1,0,65535]]"#).is_err());
    assert!(read(r#"["DER","",0,[4,0,0,65535]]"#).is_err());
}

#[test]
fn an_error_keeps_its_place_in_bytes_that_look_like_pem() {
    let oer = b"\xff\x0f-----BEGIN A---";
    let (_, lazy) = <(bool, Containing<Lazy<u8>>)>::decode::<Oer>(oer).unwrap();
    let eager = <(bool, Containing<u8>)>::decode::<Oer>(oer).unwrap_err();
    let error = lazy.get_from::<Oer>().unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::TrailingData, 3));
    assert_eq!((eager.kind(), eager.offset()), (ErrorKind::TrailingData, 3));
}

#[test]
fn stray_text_inside_its_element_is_no_trailing_data_to_allow() {
    #[derive(Debug, Asn1Codec)]
    struct Held<T> {
        flag: T,
    }

    let (options, xml) =
        (Options::new().allow(Allow::TRAILING_DATA), b"<Held><flag><true/>#</flag></Held>");
    assert!(options.decode::<Xer, Held<bool>>(xml).is_err());
    let held = options.decode::<Xer, Held<Lazy<bool>>>(xml).unwrap();
    assert_eq!(held.flag.get_from::<Xer>().unwrap_err().kind(), ErrorKind::TrailingData);
}
