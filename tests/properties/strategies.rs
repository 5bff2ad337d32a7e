//! `Compact<R>` and `#[asn1(hot)]` change no byte and no verdict.

use asn1_core::{Asn1Decode, Asn1Encode, Asn1Schema, Compact, UnknownAdditions};
use asn1_core_suite::{assert_strategies_agree, hex, with_rule};

use crate::random::{Sample, Source, rounds, sampled};
use crate::samples::{Body, Group, Members, Tree, for_samples};

// Hot and cold types of each form, inside each other.
sampled! { s;
    #[asn1(automatic_tags)]
    struct Hybrid {
        hot: Hot = s.draw(),
        list: Vec<HotSet> = s.list(0..=2, Source::draw),
    }

    #[asn1(automatic_tags, extensible, hot)]
    struct Hot {
        #[asn1(default = 2)]
        id: u8 = s.rng.u8(2..=4),
        #[asn1(defined_by = id)]
        cold_body: Body = Body::of(id, s),
        #[asn1(defined_by = id)]
        hot_body: Option<HotBody> = s.maybe(|s| HotBody::Group(s.draw())),
        #[asn1(size = 0..=2)]
        cold: Vec<Members> = s.list(0..=2, Source::draw),
        #[asn1(extension)]
        tree: Option<Tree> = s.maybe(Source::draw),
        #[asn1(extension_group)]
        cold_group: Option<Group> = s.maybe(Source::draw),
        #[asn1(unknown)]
        unknown: UnknownAdditions = UnknownAdditions::new(),
    }

    #[asn1(set, extensible, hot)]
    struct HotSet {
        #[asn1(explicit = 1)]
        cold: Cold = s.draw(),
        #[asn1(string = ia5, size = 0..=3)]
        text: Option<String> = s.maybe(|s| s.text(0..=3, "ab")),
    }

    #[asn1(automatic_tags, extensible)]
    struct Cold {
        flag: bool = s.bool(),
        #[asn1(extension_group)]
        hot_group: Option<HotGroup> = s.maybe(Source::draw),
    }

    #[asn1(automatic_tags, hot)]
    struct HotGroup {
        #[asn1(range = 0..=5)]
        number: u8 = s.rng.u8(0..=5),
        flag: Option<bool> = s.maybe(Source::bool),
    }
}

#[derive(Debug, PartialEq, Asn1Encode, Asn1Decode, Asn1Schema)]
#[asn1(open, hot)]
pub enum HotBody {
    #[asn1(key = [2, 3, 4])]
    Group(Group),
}

for_samples!(compact_code_gives_the_same_bytes_and_verdicts, reals Reals, kept Kept, hot Hybrid);
fn compact_code_gives_the_same_bytes_and_verdicts<T: Sample>() {
    rounds(10, |s| {
        let ((mut reused, valid), rule) = (s.message::<T>(), s.rule);
        assert_strategies_agree::<T>(rule, &valid);
        for round in 0..20 {
            let bytes = match round % 4 {
                0 => s.message::<T>().1,
                1 => valid[..s.rng.usize(..valid.len())].to_vec(),
                _ => s.damaged(&valid),
            };
            assert_strategies_agree::<T>(rule, &bytes);
            let verdict = with_rule!(rule, R => reused.decode_into::<Compact<R>>(&bytes));
            let (reused, fresh) = (verdict.map(|()| &reused), rule.decode::<T>(&bytes));
            assert_eq!(format!("{reused:?}"), format!("{fresh:?}"), "{rule:?} {}", hex(&bytes));
        }
    });
}
