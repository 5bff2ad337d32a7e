//! The table of a struct that has the members of others as its own: COMPONENTS OF (X.680 25.5).
//!
//! A flattened struct keeps an entry for each of its own, so that its fields need no other
//! indexes. Those that are not in its root become phantoms.

use super::component::Blank;
use super::message::refuse;
use super::{Arranged, Component, Head, Role, Shape, Table, nth_word};

/// A field of the outer struct.
#[derive(Clone, Copy)]
pub enum Piece {
    Own(Component),
    Flattened(&'static Table),
}

impl Piece {
    /// A field whose type has these `tables` and this `shape`, in a struct with `head`.
    #[track_caller]
    pub const fn flattened(tables: &'static [Table], shape: Shape, head: Head) -> Self {
        assert!(!shape.flags.keyed, "a struct with `defined_by = super` cannot be flattened");
        match tables {
            [table] if table.head.form as u8 == head.form as u8 && !shape.flags.optional => {
                Self::Flattened(table)
            }
            _ => panic!(
                "`flatten` needs a struct with fields, which has `set` exactly when its parent has; \
                 not an `Option` or a pointer"
            ),
        }
    }

    const fn len(&self) -> usize {
        if let Self::Flattened(table) = self { table.entries.len() } else { 1 }
    }
}

/// The index of the first entry of the piece at `index`.
const fn start_of(pieces: &[Piece], index: usize) -> usize {
    let (mut start, mut i) = (0, 0);
    while i < index {
        start += pieces[i].len();
        i += 1;
    }
    start
}

const NO_ROOM: &str = "a struct that is flattened and names a type parameter can have at most 64 \
    members, with names of 2048 characters in all: split it";

/// Lists of words joined to one, in room for `N` characters.
pub struct Words<const N: usize>([u8; N], usize);

impl<const N: usize> Words<N> {
    #[track_caller]
    pub const fn join(mut lists: &[&str]) -> Self {
        let (mut text, mut len) = ([0; N], 0);
        while let [list, later @ ..] = lists {
            assert!(len + list.len() <= N, "{}", NO_ROOM);
            text.split_at_mut(len).1.split_at_mut(list.len()).0.copy_from_slice(list.as_bytes());
            (len, lists) = (len + list.len(), later);
        }
        Self(text, len)
    }

    pub const fn as_str(&self) -> &str {
        if let Ok(text) = core::str::from_utf8(self.0.split_at(self.1).0) { text } else { "" }
    }
}

/// [`arrange`](super::arrange()) for `pieces`, in room for `N` entries.
#[track_caller]
pub const fn arrange_pieces<const N: usize>(
    head: Head,
    names: &'static str,
    pieces: &[Piece],
) -> Arranged<N> {
    let (mut all, len) = ([Component::UNKNOWN_ADDITIONS; N], start_of(pieces, pieces.len()));
    assert!(len <= N, "{}", NO_ROOM);
    let (mut index, mut i) = (0, 0);
    while i < pieces.len() {
        let mut inner = 0;
        while inner < pieces[i].len() {
            all[index] = match pieces[i] {
                Piece::Own(own @ Component { key: Some(key), .. }) => {
                    Component { key: Some(start_of(pieces, key as usize) as u16), ..own }
                }
                Piece::Own(own) => own,
                Piece::Flattened(table) => component_of(table, inner),
            };
            (index, inner) = (index + 1, inner + 1);
        }
        i += 1;
    }
    let mut arranged = super::arrange::arrange_first(head, names, &all, len);
    arranged.summary.flattens = true;
    check_together(&arranged, pieces);
    arranged
}

const fn component_of(table: &Table, index: usize) -> Component {
    let entry = table.entries[index];
    let mut it = Component::vacant(Role::Phantom);
    if matches!(entry.member.role, Role::Root) {
        it.entry = entry;
    }
    it.blank = if table.summary.blank.is_some() { Blank::Value } else { Blank::Lacking };
    it.constructed = !table.summary.flat;
    it
}

/// A struct without a blank is decoded in one go, so no other member may come between its own.
#[track_caller]
const fn check_together<const N: usize>(arranged: &Arranged<N>, pieces: &[Piece]) {
    let mut i = 0;
    while i < pieces.len() {
        let (start, mut runs, mut inside, mut position) = (start_of(pieces, i), 0, false, 0);
        while position < arranged.head.roots as usize {
            let index = arranged.entries[position].member.nth as usize;
            let is_own = index >= start && index < start + pieces[i].len();
            runs += (is_own && !inside) as usize;
            (inside, position) = (is_own, position + 1);
        }
        if runs > 1 && matches!(pieces[i], Piece::Flattened(table) if table.blank().is_none()) {
            refuse(&[
                "the struct with `",
                nth_word(arranged.names, start),
                "` requires a pointer or a converted field, so in a SET its tags must stand \
                 together: write its fields out in place of `flatten`",
            ]);
        }
        i += 1;
    }
}

impl Table {
    /// The table of [`arrange_pieces`].
    #[track_caller]
    pub const fn flattened<const N: usize>(
        arranged: &'static Arranged<N>,
        identifiers: &'static str,
        index: &'static [[u8; 6]; N],
    ) -> Self {
        let index = index.split_at(arranged.head.len as usize).0.as_flattened();
        let mut table = Self::new(arranged, identifiers).indexed(index);
        table.entries = table.entries.split_at(table.head.len as usize).0;
        let mut i = 0;
        while i < table.entries.len() {
            let (own, mut j) = (nth_word(identifiers, i), 0);
            while j < i && table.entries[i].member.is_named() {
                if table.entries[j].member.is_named() && is_same(own, nth_word(identifiers, j)) {
                    refuse(&[
                        "two members have the ASN.1 identifier `",
                        own,
                        "`: give one another `name`",
                    ]);
                }
                j += 1;
            }
            i += 1;
        }
        table
    }
}

const fn is_same(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    while let ([x, more_a @ ..], [y, more_b @ ..]) = (a, b)
        && *x == *y
    {
        (a, b) = (more_a, more_b);
    }
    a.is_empty() && b.is_empty()
}
