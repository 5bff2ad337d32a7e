//! An OBJECT IDENTIFIER that has only one value, as the syntaxes of an embedded value can. PER and
//! OER do not send it (X.691 28.1 and 31.1; X.696 25.1 and 28.1).

use super::{Contents, Decoder, Encoder, RawContents, RuleId, Step};
use crate::allow::Allow;
use crate::error::ErrorKind;
use crate::spec::Tag;

const OTHER: &str = "the identifier is not the predefined one";

const fn is_sent(rules: RuleId) -> bool {
    !matches!(rules.family(), RuleId::Aper | RuleId::Uper | RuleId::Oer)
}

#[cold]
#[inline(never)]
pub(crate) fn write<E: Encoder>(e: &mut E, tag: Tag, only: &[u8], contents: &[u8]) -> Step {
    if contents != only {
        return Err(e.fail(ErrorKind::Constraint, OTHER));
    }
    if is_sent(E::RULES) {
        e.oid(tag, false, contents);
    }
    Ok(())
}

/// Gives `take` the contents.
#[cold]
#[inline(never)]
pub(crate) fn read<'de, D: Decoder<'de>, T>(
    d: &mut D,
    tag: Tag,
    only: &[u8],
    take: impl FnOnce(RawContents<'de, '_>) -> Step<T>,
) -> Step<T> {
    if !is_sent(D::RULES) {
        return take(RawContents {
            cx: d.context(),
            at: d.position(),
            contents: Contents::Passing(only),
        });
    }
    d.oid(tag, false, |found: RawContents<'de, '_>, ()| {
        let mut left = Some(only);
        found.stream(|piece| left = left.and_then(|left| left.strip_prefix(piece)));
        if left != Some(&[]) {
            found.cx.tolerate(Allow::CONSTRAINTS, ErrorKind::Constraint, OTHER, found.at)?;
        }
        take(found)
    })
}
