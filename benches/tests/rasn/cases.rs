//! The types, and the values drawn for each.

use fastrand::Rng;
use rasn::prelude::*;

use crate::compare::{Case, case};
use crate::draw::{bits, integer, list, octets, oid, optional, text};
use crate::twin::{Twin, pair};

const ASCII: &str = "\0\t !09AZaz~\x7f";
const VISIBLE: &str = " !09AZaz~";
const PRINTABLE: &str = " '()+,-./09:=?AZaz";
const HUGE: i128 = 1 << 100;

/// Puts each type between two BOOLEANs, where wrong padding or a wrong length shows. Each case of
/// a type draws from one part of its values, so that a disagreement there hides no other.
macro_rules! framed {
    ($rng:ident; $(
        $name:ident $ours:tt $theirs:tt $our_type:ty => $their_type:ty { $($case:literal: $draw:expr),* }
    )*) => {
        $(pair!(struct $name [automatic_tags] [rasn(automatic_tags)] {
            before [] [] bool => bool,
            value $ours $theirs $our_type => $their_type,
            after [] [] bool => bool,
        });)*

        pub fn all() -> Vec<Case> {
            vec![$($(case::<_, $name::Theirs>($case, |$rng| {
                $name::Ours { before: $rng.bool(), value: $draw, after: $rng.bool() }
            }),)*)*]
        }
    };
}

framed! { rng;
    null [] [] () => () { "null": () }

    single [range = 5] [value("5")] u8 => u8 { "integer-single": 5 }
    small [range = -3..=4] [value("-3..=4")] i8 => i8 { "integer-small": integer(rng, -3..=4) }
    range255 [range = 1..=255] [value("1..=255")] u8 => u8 { "integer-255": integer(rng, 1..=255) }
    range256 [] [] i8 => i8 { "integer-256": integer(rng, -128..=127) }
    range257 [range = 0..=256] [value("0..=256")] u16 => u16 { "integer-257": integer(rng, 0..=256) }
    range64k [range = 1..=65536] [value("1..=65536")] u32 => u32 {
        "integer-64k": integer(rng, 1..=65536)
    }
    range_wide [range = -9..=9_000_000] [value("-9..=9000000")] i32 => i32 {
        "integer-wide": integer(rng, -9..=9_000_000)
    }
    unsigned [] [] u64 => u64 { "integer-u64": integer(rng, 0..=u64::MAX.into()) }
    signed [] [] i64 => i64 { "integer-i64": integer(rng, i64::MIN.into()..=i64::MAX.into()) }
    semi [range = 10..] [value("10..")] i128 => Integer { "integer-semi": integer(rng, 10..=HUGE) }
    capped [range = ..=10] [value("..=10")] i128 => Integer {
        "integer-capped": integer(rng, -HUGE..=10)
    }
    plain [range = ..] [] i128 => Integer { "integer-plain": integer(rng, -HUGE..=HUGE) }
    growing [range(0..=7, extensible)] [value("0..=7", extensible)] i128 => Integer {
        "integer-in-root": integer(rng, 0..=7),
        "integer-above-root": integer(rng, 8..=70_000),
        "integer-below-root": integer(rng, -70_000..=-1)
    }

    any_octets [] [] Vec<u8> => OctetString {
        "octets": octets(rng, 0..=300),
        "octets-long": octets(rng, 16_383..=16_385)
    }
    two_octets [size = 2] [size(2)] Vec<u8> => OctetString { "octets-2": octets(rng, 2..=2) }
    three_octets [size = 3] [size(3)] Vec<u8> => OctetString { "octets-3": octets(rng, 3..=3) }
    few_octets [size = 0..=5] [size("0..=5")] Vec<u8> => OctetString {
        "octets-bounded": octets(rng, 1..=5),
        "octets-empty": Vec::new()
    }
    growing_octets [size(1..=4, extensible)] [size("1..=4", extensible)] Vec<u8> => OctetString {
        "octets-in-root": octets(rng, 1..=4),
        "octets-above-root": octets(rng, 5..=200)
    }

    any_bits [] [] asn1_core::BitString => BitString { "bits": bits(rng, 0..=300) }
    bits16 [size = 16] [size(16)] asn1_core::BitString => BitString { "bits-16": bits(rng, 16..=16) }
    bits17 [size = 17] [size(17)] asn1_core::BitString => BitString { "bits-17": bits(rng, 17..=17) }
    few_bits [size = 0..=40] [size("0..=40")] asn1_core::BitString => BitString {
        "bits-bounded": bits(rng, 1..=40),
        "bits-empty": bits(rng, 0..=0)
    }

    utf8 [] [] String => String { "utf8": text(rng, 0..=150, "a\0é€𝄞") }
    ia5 [string = ia5] [] String => Ia5String { "ia5": text(rng, 0..=150, ASCII) }
    two_ia5 [string = ia5, size = 2] [size(2)] String => Ia5String { "ia5-2": text(rng, 2..=2, ASCII) }
    visible [string = visible, size = 1..=20] [size("1..=20")] String => VisibleString {
        "visible-bounded": text(rng, 1..=20, VISIBLE)
    }
    printable [string = printable, size(1..=8, extensible)] [size("1..=8", extensible)]
        String => PrintableString {
        "printable-in-root": text(rng, 1..=8, PRINTABLE),
        "printable-above-root": text(rng, 9..=40, PRINTABLE)
    }
    numeric [string = numeric] [] String => NumericString { "numeric": text(rng, 0..=30, " 0159") }
    letters [string = ia5, alphabet = ['A'..='E'], size = 1..=20] [from("A..=E"), size("1..=20")]
        String => Ia5String { "alphabet": text(rng, 1..=20, "ABCDE") }
    bmp [string = bmp] [] String => BmpString { "bmp": text(rng, 0..=30, "aé€") }
    general [string = general] [] String => GeneralString { "general": text(rng, 0..=30, VISIBLE) }

    identifier [] [] asn1_core::Oid => ObjectIdentifier { "oid": oid(rng) }
    utc [] [] asn1_core::UtcTime => UtcTime {
        "utc-time": asn1_core::UtcTime::from_unix(rng.i64(0..1 << 31)).unwrap()
    }
    generalized [] [] asn1_core::GeneralizedTime => GeneralizedTime {
        "generalized-time": asn1_core::GeneralizedTime::from_unix(rng.i64(0..1 << 36)).unwrap()
    }

    any_list [] [] Vec<i16> => Vec<i16> {
        "list": list(rng, 0..=200, |rng| rng.i16(..)),
        "list-long": list(rng, 16_383..=16_385, |rng| rng.i16(..))
    }
    growing_list [size(1..=4, extensible)] [size("1..=4", extensible)] Vec<bool> => Vec<bool> {
        "list-in-root": list(rng, 1..=4, Rng::bool),
        "list-above-root": list(rng, 5..=20, Rng::bool)
    }
    set_of [set_of] [] Vec<u16> => SetOf<u16> {
        // In the order of their encodings, which the canonical rules would give them anyway.
        "set-of": list::<_, std::collections::BTreeSet<_>>(rng, 0..=9, |rng| rng.u16(..))
            .into_iter()
            .collect()
    }

    items [] [] sparse::Ours => sparse::Theirs { "enumerated": sparse::draw(rng) }
    newer_items [] [] colour::Ours => colour::Theirs { "enumerated-extensible": colour::draw(rng) }

    options [] [] defaults::Ours => defaults::Theirs {
        "optional-and-default": defaults::Ours {
            flag: optional(rng, Rng::bool),
            count: rng.u16(..3),
            name: optional(rng, |rng| text(rng, 0..=5, VISIBLE)),
            on: rng.bool(),
        }
    }
    tags [] [] tagged::Ours => tagged::Theirs {
        "tags": tagged::Ours { a: rng.bool(), b: optional(rng, |rng| rng.u8(..)), c: rng.i16(..) }
    }
    set [] [] unordered::Ours => unordered::Theirs {
        "set": unordered::Ours {
            a: optional(rng, |rng| rng.u8(..)),
            b: rng.bool(),
            c: optional(rng, |rng| rng.i16(..)),
        }
    }
    additions [] [] versioned::Ours => versioned::Theirs {
        "additions": versioned::Ours {
            root: optional(rng, |rng| rng.u8(..)),
            flag: optional(rng, Rng::bool),
            data: optional(rng, |rng| octets(rng, 0..=200)),
            nothing: optional(rng, |_| ()),
        }
    }
    ranged_addition [] [] counted::Ours => counted::Theirs {
        "addition-with-range-of-type": counted::Ours { root: rng.bool(), count: Some(rng.u8(..)) }
    }
    groups [] [] grouped::Ours => grouped::Theirs {
        "addition-group": grouped::Ours {
            root: rng.bool(),
            group: optional(rng, |rng| group::Ours { x: rng.u8(..), y: optional(rng, Rng::bool) }),
        }
    }

    alternatives [] [] command::Ours => command::Theirs {
        "choice-in-root": match rng.bool() {
            true => command::Ours::Stop(()),
            false => command::Ours::Move(rng.i16(..)),
        },
        "choice-addition": match rng.bool() {
            true => command::Ours::Wait(()),
            false => command::Ours::Say(text(rng, 0..=200, VISIBLE)),
        }
    }
    tag_order [] [] shuffled::Ours => shuffled::Theirs {
        "choice-in-tag-order": match rng.u8(..3) {
            0 => shuffled::Ours::A(rng.bool()),
            1 => shuffled::Ours::B(rng.u8(..)),
            _ => shuffled::Ours::C(()),
        }
    }
    recursive [] [] tree::Ours => tree::Theirs { "recursive": draw_tree(rng, 4) }
}

pair!(enumerated sparse [] [] {
    Low [] [] = [-200],
    Zero [] [] = [0],
    Mid [] [] = [127],
    High [] [] = [128],
});

pair!(enumerated colour [extensible] [non_exhaustive] {
    Red [] [] = [0],
    Green [] [] = [1],
    Blue [] [] = [2],
    Cyan [extension] [extension_addition] = [3],
    Black [extension] [extension_addition] = [9],
});

fn yes() -> bool {
    true
}

pair!(struct defaults [automatic_tags] [rasn(automatic_tags)] {
    flag [] [] Option<bool> => Option<bool>,
    count [default = 0] [default] u16 => u16,
    name [] [] Option<String> => Option<String>,
    on [default = true] [default = "yes"] bool => bool,
});

pair!(struct tagged [] [] {
    a [explicit = application(31)] [tag(explicit(application, 31))] bool => bool,
    b [implicit = private(200)] [tag(private, 200)] Option<u8> => Option<u8>,
    c [explicit = 16384] [tag(explicit(16384))] i16 => i16,
});

pair!(struct unordered [set] [rasn(set)] {
    a [implicit = 2] [tag(2)] Option<u8> => Option<u8>,
    b [implicit = application(5)] [tag(application, 5)] bool => bool,
    c [implicit = 0] [tag(0)] Option<i16> => Option<i16>,
});

pair!(struct versioned [automatic_tags, extensible] [rasn(automatic_tags), non_exhaustive] {
    root [] [] Option<u8> => Option<u8>,
    flag [extension] [extension_addition] Option<bool> => Option<bool>,
    data [extension] [extension_addition] Option<Vec<u8>> => Option<OctetString>,
    nothing [extension] [extension_addition] Option<()> => Option<()>,
});

pair!(struct counted [automatic_tags, extensible] [rasn(automatic_tags), non_exhaustive] {
    root [] [] bool => bool,
    count [extension] [extension_addition] Option<u8> => Option<u8>,
});

pair!(struct grouped [automatic_tags, extensible] [rasn(automatic_tags), non_exhaustive] {
    root [] [] bool => bool,
    group [extension_group] [extension_addition_group] Option<group::Ours> => Option<group::Theirs>,
});

pair!(struct group [automatic_tags] [rasn(automatic_tags)] {
    x [] [] u8 => u8,
    y [] [] Option<bool> => Option<bool>,
});

pair!(choice command [automatic_tags, extensible] [rasn(automatic_tags), non_exhaustive] {
    Stop [] [] () => (),
    Move [] [] i16 => i16,
    Wait [extension] [extension_addition] () => (),
    Say [extension] [extension_addition] String => String,
});

pair!(choice shuffled [] [] {
    A [implicit = 200] [tag(200)] bool => bool,
    B [implicit = application(1)] [tag(application, 1)] u8 => u8,
    C [implicit = 3] [tag(3)] () => (),
});

pair!(choice tree [automatic_tags] [rasn(automatic_tags)] {
    Leaf [] [] u8 => u8,
    Node [] [] Vec<tree::Ours> => Vec<tree::Theirs>,
});

fn draw_tree(rng: &mut Rng, depth: u8) -> tree::Ours {
    match rng.u8(..=depth) {
        0 => tree::Ours::Leaf(rng.u8(..)),
        _ => tree::Ours::Node(list(rng, 0..=3, |rng| draw_tree(rng, depth - 1))),
    }
}
