//! rasn, which also writes the synthetic workloads.

use harness::{Codec, Worker};
use rasn::prelude::*;

use crate::values::{self, Width};

/// A SEQUENCE, a SET and a CHOICE of the same ten integers.
macro_rules! shapes {
    ($width:expr; $($(#[$range:meta])? $field:ident $variant:ident $type:ident),*) => {
        #[derive(AsnType, Encode, Decode)]
        pub struct Sequence { $($(#[$range])? $field: $type),* }

        // rasn's derive takes no range on the field of a SET.
        $(
            #[derive(AsnType, Encode, Decode)]
            #[rasn(delegate)]
            $(#[$range])?
            struct $variant($type);
        )*

        #[derive(AsnType, Encode, Decode)]
        #[rasn(set, automatic_tags)]
        pub struct Set { $($field: $variant),* }

        #[derive(AsnType, Encode, Decode)]
        #[rasn(choice, automatic_tags)]
        pub enum Choice { $($(#[$range])? $variant($type)),* }

        pub fn sequences() -> Vec<Sequence> {
            let make = |[$($field),*]: [i32; 10]| Sequence { $($field: fit($field)),* };
            $width.tens().into_iter().map(make).collect()
        }

        pub fn sets() -> Vec<Set> {
            let make = |Sequence { $($field),* }| Set { $($field: $variant($field)),* };
            sequences().into_iter().map(make).collect()
        }

        pub fn choices() -> Vec<Choice> {
            let variants: [fn(i32) -> Choice; 10] = [$(|value| Choice::$variant(fit(value))),*];
            $width.choices().into_iter().map(|(index, value)| variants[index](value)).collect()
        }
    };
}

fn fit<T: TryFrom<U>, U>(value: U) -> T {
    T::try_from(value).unwrap_or_else(|_| unreachable!("values are drawn from the field's range"))
}

mod wide {
    use super::*;

    shapes!(Width::Wide;
        a A i32, b B i32, c C i32, d D i32, e E i32, f F i32, g G i32, h H i32, i I i32, j J i32);

    pub type List = Vec<i32>;

    pub fn lists(len: usize) -> Vec<List> {
        Width::Wide.lists(len)
    }
}

mod narrow {
    use super::*;

    shapes!(Width::Narrow;
        #[rasn(value("0..=7"))] a A u8,
        #[rasn(value("0..=255"))] b B u8,
        #[rasn(value("1..=1000"))] c C u16,
        #[rasn(value("0..=65535"))] d D u16,
        #[rasn(value("0..=1"))] e E u8,
        #[rasn(value("0..=15"))] f F u8,
        #[rasn(value("-50..=50"))] g G i8,
        #[rasn(value("0..=4095"))] h H u16,
        #[rasn(value("1..=32"))] i I u8,
        #[rasn(value("0..=100"))] j J u8
    );

    #[derive(AsnType, Encode, Decode)]
    #[rasn(delegate, value("1..=1000"))]
    pub struct Element(u16);

    pub type List = Vec<Element>;

    pub fn lists(len: usize) -> Vec<List> {
        let make = |list: Vec<i32>| list.into_iter().map(|value| Element(fit(value))).collect();
        Width::Narrow.lists(len).into_iter().map(make).collect()
    }
}

#[derive(AsnType, Encode, Decode)]
#[rasn(automatic_tags)]
#[non_exhaustive]
struct Report {
    id: u32,
    name: Utf8String,
    #[rasn(size("1..=32"))]
    site: Ia5String,
    payload: OctetString,
    active: bool,
    #[rasn(value("0..=100"))]
    level: Option<u8>,
    note: Option<Utf8String>,
    // In an addition rasn forgets the range of the Rust type.
    #[rasn(extension_addition, value("0..=255"))]
    battery: Option<u8>,
    #[rasn(extension_addition, value("0..=4294967295"))]
    uptime: Option<u32>,
}

fn reports() -> Vec<Report> {
    let make = |report: values::Report| Report {
        id: report.id,
        name: report.name,
        site: fit(report.site),
        payload: report.payload.into(),
        active: report.active,
        level: report.level.map(fit),
        note: report.note,
        battery: report.battery.map(fit),
        uptime: report.uptime,
    };
    values::reports().into_iter().map(make).collect()
}

pub fn add(worker: &mut Worker) {
    macro_rules! side {
        ($rule:ident, $shape:literal, $type:ty, $values:expr) => {
            let name = concat!(stringify!($rule), "/", $shape);
            worker.workload(name, || {
                $values.iter().map(|value| rasn::$rule::encode(value).unwrap()).collect()
            });
            worker.side(name, "rasn", |messages| {
                Codec::new(messages, rasn::$rule::decode::<$type>, rasn::$rule::encode_buf)
            });
        };
    }

    macro_rules! rule {
        ($rule:ident, $width:ident) => {
            side!($rule, "sequence", $width::Sequence, $width::sequences());
            side!($rule, "set", $width::Set, $width::sets());
            side!($rule, "choice", $width::Choice, $width::choices());
            side!($rule, "short-list", $width::List, $width::lists(10));
            side!($rule, "long-list", $width::List, $width::lists(10_000));
            side!($rule, "wide", wide::Sequence, wide::sequences());
            side!($rule, "report", Report, reports());
        };
    }

    rule!(der, wide);
    rule!(uper, narrow);
    rule!(aper, narrow);
    rule!(oer, narrow);

    macro_rules! xer {
        ($name:literal, $type:ty, $values:expr) => {
            worker.workload($name, || {
                $values.iter().map(|it| rasn::xer::encode(it).unwrap()).collect()
            });
            worker.side($name, "rasn", |messages| {
                Codec::allocating(messages, rasn::xer::decode::<$type>, rasn::xer::encode)
            });
        };
    }

    xer!("xer/wide", wide::Sequence, wide::sequences());
    xer!("xer/short-list", wide::List, wide::lists(10));
    xer!("xer/long-list", wide::List, wide::lists(10_000));
    xer!("xer/report", Report, reports());
}
