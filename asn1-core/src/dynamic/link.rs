//! The last step of loading, when every node is there: the first tags of members, and their order.

use alloc::vec;

use super::tables::{Body, Part, Tables};
use crate::spec::{Form, Role, Tag, Untagged, arrange_members};

/// How deep untagged CHOICEs may lie in each other. A cycle of them passes this too.
const MAX_NESTING: u8 = 32;
/// How many alternatives a search for one tag may have to look at.
const MAX_LEAVES: u32 = 1 << 16;

/// How an encoding of a member can start.
#[derive(Clone, Copy)]
struct Start {
    least: Tag,
    untagged: Untagged,
    leaves: u32,
    nesting: u8,
}

pub(super) fn link(t: &mut Tables) -> Option<()> {
    let mut starts = vec![None; t.nodes.len()];
    (0..t.nodes.len()).try_for_each(|node| arrange(t, &mut starts, node, MAX_NESTING))
}

/// Completes the table of `node`, if it has one, and notes how it starts as a CHOICE.
fn arrange(t: &mut Tables, starts: &mut [Option<Start>], node: usize, depth: u8) -> Option<()> {
    let (Body::Sequence(mut table) | Body::Choice(mut table)) = t.nodes.get(node)?.body else {
        return Some(());
    };
    if starts.get(node)?.is_some() {
        return Some(());
    }
    let untagged =
        if table.head.extensible { Untagged::ExtensibleChoice } else { Untagged::Choice };
    let mut own = Start { least: Tag::NONE, untagged, leaves: 0, nesting: 0 };
    for index in table.parts.range() {
        let start = start(t, starts, *t.parts.get(index)?, depth)?;
        let member = &mut t.parts.get_mut(index)?.member;
        (member.tag, member.untagged) = (start.least, start.untagged);
        // X.680 27.3 and 29.3.
        if start.untagged == Untagged::Open && table.head.form != Form::Sequence {
            return None;
        }
        let is_last = index + 1 == table.parts.range().end && table.head.form == Form::Sequence;
        if start.untagged == Untagged::Remainder
            && (!is_last || member.optional || table.head.extensible)
        {
            return None;
        }
        own.leaves += start.leaves;
        own.nesting = own.nesting.max(start.nesting + 1);
        // X.691 23.3: only the root decides where a CHOICE sorts.
        if member.role == Role::Root {
            if own.least.is_none() || start.least.precedes(own.least) {
                own.least = start.least;
            }
            if start.untagged == Untagged::ExtensibleChoice {
                own.untagged = start.untagged;
            }
        }
    }
    let parts = t.parts.get_mut(table.parts.range())?;
    arrange_members(&mut table.head, parts, |part| &mut part.member);
    if let Body::Sequence(old) | Body::Choice(old) = &mut t.nodes.get_mut(node)?.body {
        *old = table;
    }
    *starts.get_mut(node)? = Some(own);
    (own.leaves <= MAX_LEAVES && own.nesting <= MAX_NESTING).then_some(())
}

fn start(t: &mut Tables, starts: &mut [Option<Start>], part: Part, depth: u8) -> Option<Start> {
    let single = |least, untagged| Some(Start { least, untagged, leaves: 1, nesting: 0 });
    let (place, node) = (part.place, part.place.node as usize);
    match (part.member.role, t.node(&place).body) {
        (Role::UnknownAdditions, _) => single(Tag::NONE, Untagged::No),
        (Role::Group, Body::Sequence(group)) => {
            // Its members have their final tags, which `automatic` would shift.
            let head = group.head;
            let plain = head.form == Form::Sequence && !head.extensible && !head.automatic;
            single(Tag::NONE, Untagged::Choice).filter(|_| plain && !group.parts.is_empty())
        }
        (Role::Group, _) => None,
        _ if !place.outer.is_none() => single(place.outer, Untagged::No),
        (_, Body::Choice(_)) => {
            arrange(t, starts, node, depth.checked_sub(1)?)?;
            *starts.get(node)?
        }
        (_, Body::Any | Body::Open { .. }) => single(Tag::NONE, Untagged::Open),
        (_, Body::Remainder) if place.tag.is_none() => single(Tag::NONE, Untagged::Remainder),
        _ => single(place.tag, Untagged::No),
    }
}
