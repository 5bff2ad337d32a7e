//! Decodes kept bytes for a check, in the rules of the call. For bytes in other rules, a program
//! would have to hold an interpreter for each.

use super::condition::{HAS_TRIALS, Trial};
use super::decode;
use super::tables::{Around, Row, Tables};
use super::xml::Typed;
use crate::calls::{self, Compact, Rules};
use crate::codec::{Context, RuleId};
use crate::error::Error;

fn trial<R: Rules>(cx: &Context<'_>, t: &Tables, row: &Row) -> Result<(), Error> {
    let ty = Typed::message(&row.place, row.type_name);
    decode::message::<R>(cx, t, ty, Around::NOTHING).map(drop).map_err(|_| cx.take_error(""))
}

const fn with_strategy<R: Rules>(is_compact: bool) -> Trial {
    if is_compact { trial::<Compact<R>> } else { trial::<R> }
}

/// The one for these rules. Called in a constant, it links no other.
pub(super) const fn trial_in(rules: RuleId, is_compact: bool) -> Trial {
    match rules {
        _ if !HAS_TRIALS => |_, _, _| Ok(()),
        RuleId::Ber | RuleId::Torn | RuleId::Unencoded => with_strategy::<calls::Ber>(is_compact),
        RuleId::Der => with_strategy::<calls::Der>(is_compact),
        RuleId::Cer => with_strategy::<calls::Cer>(is_compact),
        RuleId::Aper => with_strategy::<calls::Aper>(is_compact),
        RuleId::Uper => with_strategy::<calls::Uper>(is_compact),
        RuleId::Caper => with_strategy::<calls::Caper>(is_compact),
        RuleId::Cuper => with_strategy::<calls::Cuper>(is_compact),
        RuleId::Oer => with_strategy::<calls::Oer>(is_compact),
        RuleId::Coer => with_strategy::<calls::Coer>(is_compact),
        #[cfg(feature = "jer")]
        RuleId::Jer => with_strategy::<calls::Jer>(is_compact),
        #[cfg(feature = "xer")]
        RuleId::Xer => with_strategy::<calls::Xer>(is_compact),
        #[cfg(feature = "xer")]
        RuleId::Cxer => with_strategy::<calls::Cxer>(is_compact),
        #[cfg(not(all(feature = "jer", feature = "xer")))]
        _ => panic!("these rules have no back end"),
    }
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    use super::HAS_TRIALS;
    use crate::dynamic::builder::{Builder, Node};
    use crate::spec::Tag;

    #[test]
    fn a_schema_that_tries_kept_bytes_loads_only_with_their_feature() {
        let mut builder = Builder::default();
        let node = builder.add(Node::plain(Tag::NONE));
        let condition = builder.decodes(node);
        builder.checks(node, &[("", condition)]);
        let refusal = builder.finish().err().map(|it| it.to_string().contains("`dynamic-trials`"));
        assert_eq!(refusal, (!HAS_TRIALS).then_some(true));
    }
}
