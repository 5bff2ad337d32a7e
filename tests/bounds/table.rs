//! The bytes of `cases.tsv`, which other implementations agree on.

use asn1_core_suite::Rule;
use asn1_core_suite::cases::{Expect, rows, type_name};

use crate::bound;

macro_rules! bounds {
    ($($name:ident)*) => {{
        use asn1_core_suite::cases::{$($name),*};
        [$((type_name::<$name>(), bound::<$name> as fn(Rule) -> usize)),*]
    }};
}

#[test]
fn no_row_of_a_bounded_type_is_longer_than_its_bound() {
    let bounds = bounds! {
        OctFix0 OctFix2 OctVar2 OctVar255 BitFix16 BitVar7 TxtFix2 TxtFix3 TxtVar1 TxtVar2 TxtVar9
        NumFix4 NumFix5 NumVar3 NumVar4 BmpFix1 BmpVar4 ListVar3 Range255 Range256 Range256Off
        Range257 Range65536 Range65537 Range32Bit Range33Bit Range64Bit RangeSigned64 RangeHighBase
        RangeSingle BoxItems256 FromZero FromTen UpToTen IntExt IntSemiExt IntGaps IntNarrowed
        IntExtClosed U8Plus U8Off U16Plus U32Plus U64Plus S8 ListTo65535 OctTo65536 OctExactly64K
        Utf8Fix2 OnlySeven AlphaSized Utc Gen NamedFix NamedRange Real Nested OptSmall EmptyExtSeq
        OnlyAlt Grouped TwoRoots AddedDefault BoxModeNew Nothing OnlyItem Unsorted LowAddition
        WideItems Tag31 Tag128 ByClass ChoiceInChoice SetByTag SetOptional SetWithChoice SetLongTags
        Tag300 TagHuge FarAlts WrappedChoice Opts8 Opts8Ext Adds8 Adds64 Alts65 Items65
    };
    let rows = rows();
    for (name, bound) in bounds {
        let own =
            rows.iter().filter(|row| (row.type_name, row.expect) == (name, Expect::Roundtrip));
        assert!(own.clone().count() > 0, "{name} has no row");
        for row in own {
            let bound = bound(Rule::named(row.rule).unwrap());
            assert!(row.bytes.len() <= bound, "{row:?} is longer than {bound}");
        }
    }
}
