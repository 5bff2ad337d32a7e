//! Gives the members of a derived type their automatic tags and their canonical order, and
//! checks that a decoder can tell them apart.

use super::component::Blank;
use super::message::refuse;
use super::table::Start;
use super::{
    Component, Constraints, Entry, Form, Head, Kind, Role, Summary, Tag, Tags, Untagged, nth_word,
};

/// The most members of one type; an encoder keeps a bit for each on its stack.
pub const MAX_MEMBERS: usize = 4096;

/// Storage for a [`Table`](super::Table).
pub struct Arranged<const N: usize> {
    pub(super) head: Head,
    pub(super) entries: [Entry; N],
    pub(super) names: &'static str,
    pub(super) summary: Summary,
}

/// Makes entries of `components`, which are in the order of their definition.
#[track_caller]
pub const fn arrange<const N: usize>(
    head: Head,
    names: &'static str,
    components: [Component; N],
) -> Arranged<N> {
    arrange_first(head, names, &components, N)
}

/// The same for the first `len` of them.
#[track_caller]
pub(super) const fn arrange_first<const N: usize>(
    mut head: Head,
    names: &'static str,
    mut components: &[Component],
    len: usize,
) -> Arranged<N> {
    assert!(len <= MAX_MEMBERS, "a type can have at most 4096 members: split it");
    head.len = len as u16;
    let (mut all, mut order) = ([Component::UNKNOWN_ADDITIONS.entry; N], [0; N]);
    let (mut entries, mut order): (&mut [Entry], &mut [u16]) = (&mut all, &mut order);
    if len < N {
        (entries, order) = (entries.split_at_mut(len).0, order.split_at_mut(len).0);
        components = components.split_at(len).0;
    }
    let (summary, has_keys) = summarise(head.form, components, entries);
    order_by_role(&mut head, entries, order);
    if head.automatic {
        tag_automatically(head.form, entries, order);
    }
    check_remainder(&head, entries, names);
    if !head.automatic && !matches!(head.form, Form::Open) {
        check_tags(&head, entries, names);
        sort_by_tag(&head, entries, order);
        note_spellings(&mut head, entries);
    }
    number(&mut head, entries, order);
    if has_keys && !head.ordered {
        check_keys(components, order, names);
    }
    Arranged { head, entries: all, names, summary }
}

/// Copies the `entries` out of `components`. Also says whether any has a key.
const fn summarise(form: Form, components: &[Component], entries: &mut [Entry]) -> (Summary, bool) {
    let is_enum = matches!(form, Form::Choice | Form::Open);
    let blank = if is_enum { None } else { Some(0) };
    let (mut it, mut has_keys, mut i) =
        (Summary { blank, blank_is_unit: false, flat: true, flattens: false }, false, 0);
    while i < components.len() {
        let Component { entry, key, blank, constructed } = components[i];
        match (blank, it.blank) {
            (Blank::Lacking, _) if !is_enum => it.blank = None,
            (Blank::Unit, _) if !it.blank_is_unit => {
                (it.blank, it.blank_is_unit) = (Some(i as u16), true)
            }
            (Blank::Value, None) if is_enum => it.blank = Some(i as u16),
            _ => {}
        }
        entries[i] = entry;
        // The variant of an open type is a whole message, whose length a `Lazy` can go by.
        if let (Form::Open, Some(Constraints { kind: Kind::Lazy, .. })) = (form, entry.constraints)
        {
            entries[i].constraints = Some(Constraints::BARE_OPEN);
        }
        it.flat &= !constructed;
        has_keys |= key.is_some();
        i += 1;
    }
    (it, has_keys)
}

/// The same at run time, for at most [`MAX_MEMBERS`] members that have their final tags.
#[cfg(feature = "dynamic")]
pub fn arrange_members<T>(
    head: &mut Head,
    parts: &mut [T],
    member: impl Fn(&mut T) -> &mut super::Member,
) {
    let entry = |part| Entry { member: *member(part), ..Component::UNKNOWN_ADDITIONS.entry };
    let mut entries: alloc::vec::Vec<_> = parts.iter_mut().map(entry).collect();
    let mut order = alloc::vec![0; entries.len()];
    head.len = entries.len() as u16;
    order_by_role(head, &entries, &mut order);
    sort_by_tag(head, &entries, &mut order);
    number(head, &mut entries, &order);
    parts.iter_mut().zip(&entries).for_each(|(part, entry)| *member(part) = entry.member);
}

/// Lists the root, then the additions, then the rest, each as written.
const fn order_by_role(head: &mut Head, entries: &[Entry], order: &mut [u16]) {
    let (mut placed, mut pass) = (0, 0);
    while placed < entries.len() {
        let mut i = 0;
        while i < entries.len() {
            let rank = match entries[i].member.role {
                Role::Root => 0,
                Role::Addition | Role::Group => 1,
                Role::UnknownAdditions | Role::Phantom => 2,
            };
            if rank == pass {
                order[placed] = i as u16;
                placed += 1;
            }
            i += 1;
        }
        match pass {
            0 => head.roots = placed as u16,
            1 => head.additions = placed as u16 - head.roots,
            _ => {}
        }
        pass += 1;
    }
}

/// X.680 25.8 and 29.5: the root is numbered first. 31.2.7: an untagged type is wrapped.
const fn tag_automatically(form: Form, entries: &mut [Entry], order: &[u16]) {
    let (mut number, mut i) = (0, 0);
    while i < order.len() {
        let entry = &mut entries[order[i] as usize];
        let tag = Tag::context(number);
        let mut span = 1;
        match (entry.member.role, entry.member.untagged, entry.start) {
            (Role::UnknownAdditions | Role::Phantom, ..) => return,
            (_, _, Start::Group(group)) => {
                span = group.head.roots as u32;
                // The text rules find the identifiers of its members through it.
                if !cfg!(feature = "_text") {
                    entry.start = Start::Span(span);
                }
            }
            // A `Rest` needs a tag only to tell whether it is there.
            (_, Untagged::Remainder, _)
                if matches!(form, Form::Sequence) && !entry.member.optional =>
            {
                return;
            }
            (_, Untagged::No, _) => {}
            _ => (entry.member.untagged, entry.start) = (Untagged::No, Start::Explicit(Tag::NONE)),
        }
        entry.member.tag = tag;
        number += span;
        i += 1;
    }
}

/// Keeps the quick ways to find a member from the tags that are given by their octets.
const fn note_spellings(head: &mut Head, mut entries: &[Entry]) {
    while let [entry, later @ ..] = entries {
        head.long_tags |= entry.tags().has_long();
        head.consecutive &= entry.member.tag.form().is_none();
        entries = later;
    }
}

/// Nothing may follow a `Rest` that has no tag.
#[track_caller]
const fn check_remainder(head: &Head, entries: &[Entry], names: &str) {
    let (mut i, mut is_last) = (entries.len(), matches!(head.form, Form::Sequence));
    while i > 0 {
        i -= 1;
        let member = entries[i].member;
        if matches!(member.untagged, Untagged::Remainder)
            && (!is_last || head.extensible || member.optional)
        {
            refuse(&[
                "`",
                nth_word(names, i),
                "` takes all that is left: make it the last field of a struct without `set` or \
                 `extensible`, and no `Option`; or give it a tag",
            ]);
        }
        is_last &= matches!(member.role, Role::Phantom);
    }
}

/// X.680 25.6, 27.3 and 29.3.
#[track_caller]
const fn check_tags(head: &Head, entries: &[Entry], names: &str) {
    let sequence = matches!(head.form, Form::Sequence);
    let mut i = 0;
    while i < entries.len() {
        if !sequence && matches!(entries[i].start, Start::Any) {
            refuse(&[
                "the open type `",
                nth_word(names, i),
                "` can have any tag, so it needs one of its own here: add `explicit = N`",
            ]);
        }
        let mut j = i + 1;
        while j < entries.len() && (!sequence || entries[j - 1].member.optional) {
            if first_tags_overlap(&entries[i], &entries[j], sequence) {
                refuse(&[
                    "a decoder cannot tell `",
                    nth_word(names, i),
                    "` from `",
                    nth_word(names, j),
                    "` by their tags: give one an `implicit` or `explicit` tag, \
                     or the type `automatic_tags`",
                ]);
            }
            j += 1;
        }
        i += 1;
    }
}

/// In a SEQUENCE only the members with which a later group can start matter.
const fn first_tags_overlap(earlier: &Entry, later: &Entry, sequence: bool) -> bool {
    let Tags::Group(super::Table { entries: members, .. }) = later.tags() else {
        return earlier.tags().overlaps(&later.tags());
    };
    let mut i = 0;
    while i < members.len() && (i == 0 || !sequence || members[i - 1].member.optional) {
        if earlier.tags().overlaps(&members[i].tags()) {
            return true;
        }
        i += 1;
    }
    false
}

/// X.691 21.1 and 23.2. The additions of a SET stay as written.
const fn sort_by_tag(head: &Head, entries: &[Entry], order: &mut [u16]) {
    let roots = head.roots as usize;
    let end = match head.form {
        Form::Set => roots,
        Form::Choice => roots + head.additions as usize,
        Form::Sequence | Form::Open => 0,
    };
    let mut i = 1;
    while i < end {
        let first = if i < roots { 0 } else { roots };
        let (index, mut j) = (order[i], i);
        let tag = entries[index as usize].member.tag;
        while j > first && tag.precedes(entries[order[j - 1] as usize].member.tag) {
            order[j] = order[j - 1];
            j -= 1;
        }
        order[j] = index;
        i += 1;
    }
}

/// Gives each member its slot, and completes the head.
const fn number(head: &mut Head, entries: &mut [Entry], order: &[u16]) {
    let mut position = 0;
    while position < order.len() {
        let index = order[position] as usize;
        entries[position].member.nth = index as u16;
        head.ordered &= index == position;
        let first = entries[0].member.tag;
        let entry = &mut entries[index];
        let tagged = matches!(entry.member.untagged, Untagged::No);
        head.regular &= tagged;
        head.consecutive &= tagged
            && entry.member.tag.class() == first.class()
            && entry.member.tag.number() as u64 == first.number() as u64 + index as u64;
        if position >= head.roots as usize {
            entry.member.slot = position as u16 - head.roots;
        } else if matches!(head.form, Form::Choice) {
            entry.member.slot = position as u16;
        } else if entry.member.optional {
            entry.member.slot = head.optionals;
            head.optionals += 1;
        }
        position += 1;
    }
}

/// A key must be decoded before its open type in every order.
#[track_caller]
const fn check_keys(components: &[Component], order: &[u16], names: &str) {
    let mut position = 0;
    while position < order.len() {
        let index = order[position] as usize;
        if let Some(key) = components[index].key {
            let mut earlier = 0;
            while earlier < position && order[earlier] != key {
                earlier += 1;
            }
            if earlier == position {
                refuse(&[
                    "some rules send `",
                    nth_word(names, index),
                    "` before its key `",
                    nth_word(names, key as usize),
                    "`: put the key in the root, and in a SET give it the lower tag",
                ]);
            }
        }
        position += 1;
    }
}
