//! Valid messages fit the default limits and a thread of 2 MiB, even without optimisation.

use asn1_core::{Aper, Asn1Codec, Ber, Compact, ErrorKind, Oer, Options, Rules, Uper};
use asn1_core_suite::Message;

use crate::expect::kind;
use crate::limits::on_a_2_mib_stack;

/// Four alternatives for each row, and two more.
macro_rules! wide {
    ($($boxed:ident $list:ident $record:ident $text:ident,)*) => {
        #[derive(Debug, PartialEq, Asn1Codec)]
        #[asn1(automatic_tags)]
        enum Wide {
            End,
            Number(i64),
            $(
                $boxed(Box<Wide>),
                $list(Vec<Wide>),
                $record { id: u32, name: Option<String>, next: Box<Wide> },
                $text(String),
            )*
        }
    };
}

wide! {
    B1 L1 R1 T1, B2 L2 R2 T2, B3 L3 R3 T3, B4 L4 R4 T4, B5 L5 R5 T5,
    B6 L6 R6 T6, B7 L7 R7 T7, B8 L8 R8 T8, B9 L9 R9 T9, B10 L10 R10 T10,
    B11 L11 R11 T11, B12 L12 R12 T12, B13 L13 R13 T13, B14 L14 R14 T14, B15 L15 R15 T15,
}

#[track_caller]
fn comes_back<R: Rules, T: Message>(value: &T) {
    let bytes = value.encode::<R>().unwrap();
    assert!(value.encode::<Compact<R>>().unwrap() == bytes, "{}", R::NAME);
    assert!(T::decode::<R>(&bytes).unwrap() == *value, "{}", R::NAME);
    assert!(T::decode::<Compact<R>>(&bytes).unwrap() == *value, "{}", R::NAME);
}

#[test]
fn a_recursive_choice_of_62_alternatives_decodes_to_the_depth_limit() {
    fn reaches_the_limit<R: Rules>() {
        let boxed = |inner: Wide| Wide::B15(inner.into());
        let record = |inner: Wide| Wide::R8 { id: 7, name: None, next: inner.into() };
        // A list or a SEQUENCE is a level of its own. Each value has 128.
        for deepest in [
            (0..127).fold(Wide::End, |inner, _| boxed(inner)),
            (0..63).fold(boxed(Wide::End), |inner, _| Wide::L1(vec![inner])),
            (0..63).fold(boxed(Wide::End), |inner, _| record(inner)),
        ] {
            comes_back::<R, _>(&deepest);
            let bytes = Options::new().max_depth(129).encode::<R, _>(&boxed(deepest)).unwrap();
            assert_eq!(kind(Options::new().decode::<R, Wide>(&bytes)), ErrorKind::DepthLimit);
            let compact = Options::new().decode::<Compact<R>, Wide>(&bytes);
            assert_eq!(kind(compact), ErrorKind::DepthLimit);
        }
    }

    on_a_2_mib_stack(|| {
        reaches_the_limit::<Ber>();
        reaches_the_limit::<Uper>();
        reaches_the_limit::<Oer>();
    });
}

#[test]
fn a_heapless_value_of_50_kb_decodes_under_ten_levels() {
    type Row = (heapless::String<64>, heapless::Vec<heapless::Vec<u8, 250>, 12>);
    type Page = heapless::Vec<Row, 16>;
    type Book = Level<Level<Level<Level<Level<Page>>>>>;

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags, extensible)]
    struct Level<T> {
        id: u8,
        body: Option<Body<T>>,
    }

    #[derive(Debug, PartialEq, Asn1Codec)]
    #[asn1(automatic_tags)]
    enum Body<T> {
        Empty,
        Full(T),
    }

    fn level<T>(inner: T) -> Level<T> {
        Level { id: 1, body: Some(Body::Full(inner)) }
    }

    fn book() -> Box<Book> {
        let cells = |row| (0..12).map(|cell| (row + cell..250).collect()).collect();
        let page = (0..16u8).map(|row| ("row".try_into().unwrap(), cells(row))).collect();
        level(level(level(level(level(page))))).into()
    }

    assert!(size_of::<Book>() > 50_000);
    on_a_2_mib_stack(|| {
        let book = book();
        comes_back::<Ber, Book>(&book);
        comes_back::<Aper, Book>(&book);
        comes_back::<Oer, Book>(&book);
    });
}
