//! The items of an ENUMERATED.

use super::{IdentifierIndex, Wide};

/// One item, in the order of definition.
#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub value: i64,
    /// The item's place in canonical order: the root by value, then the additions (X.691 14.1).
    pub rank: u16,
    /// The index of the item whose rank is this item's index.
    pub nth: u16,
}

impl Item {
    /// The items with these values, of which the first `roots` are the root.
    #[track_caller]
    pub const fn arrange<const N: usize>(values: [Wide; N], roots: usize) -> [Self; N] {
        assert!(
            N <= u16::MAX as usize,
            "an ENUMERATED can have at most 65535 items: use an integer"
        );
        let mut items = [Self { value: 0, rank: 0, nth: 0 }; N];
        let mut i = 0;
        while i < N {
            let value = values[i].low() as i64;
            assert!(
                values[i].is(Wide::signed(value as i128)),
                "the number of an item must fit an `i64`: choose a smaller one"
            );
            items[i].value = value;
            i += 1;
        }
        Self::order(&mut items, roots);
        items
    }

    /// Gives `items`, which have their values, their ranks.
    #[track_caller]
    pub const fn order(items: &mut [Self], roots: usize) {
        let mut i = 0;
        while i < items.len() {
            let (value, mut j) = (items[i].value, i);
            while i < roots && j > 0 && value < items[items[j - 1].nth as usize].value {
                items[j].nth = items[j - 1].nth;
                j -= 1;
            }
            items[j].nth = i as u16;
            assert!(
                i <= roots || items[i - 1].value < value,
                "each `extension` item needs a greater number than the one before (X.680 20.4)"
            );
            i += 1;
        }
        while i > 0 {
            i -= 1;
            items[items[i].nth as usize].rank = i as u16;
        }
    }
}

/// The items of one type.
#[derive(Clone, Copy)]
pub struct Items<'a> {
    pub items: &'a [Item],
    /// The ASN.1 identifiers, with a space after each.
    pub identifiers: &'a str,
    pub index: IdentifierIndex,
    pub roots: u16,
    pub extensible: bool,
    /// Whether each item's value and rank are its index, so that `items` need not be read.
    pub dense: bool,
}

impl<'a> Items<'a> {
    /// The derive has this number too.
    const PLAIN: usize = 32;

    pub const NONE: Items<'static> = Items::new(&[], "", 0, false);

    pub const fn new(
        items: &'a [Item],
        identifiers: &'a str,
        roots: u16,
        extensible: bool,
    ) -> Self {
        let mut i = 0;
        while i < items.len() && items[i].value == i as i64 {
            i += 1;
        }
        let index = IdentifierIndex::NONE;
        Self { items, identifiers, index, roots, extensible, dense: i == items.len() }
    }

    /// `len` items, at most `PLAIN`, that are numbered from 0.
    pub const fn plain(len: usize, identifiers: &'a str, roots: u16, extensible: bool) -> Self {
        const ITEMS: &[Item; Items::PLAIN] = &{
            let (mut items, mut i) = ([Item { value: 0, rank: 0, nth: 0 }; Items::PLAIN], 0);
            while i < items.len() {
                items[i] = Item { value: i as i64, rank: i as u16, nth: i as u16 };
                i += 1;
            }
            items
        };
        let (items, index) = (ITEMS.split_at(len).0, IdentifierIndex::NONE);
        Self { items, identifiers, index, roots, extensible, dense: true }
    }

    /// The same with the octets of an [`IdentifierIndex`].
    pub const fn indexed(self, index: &'static [u8]) -> Self {
        Self { index: IdentifierIndex::new(index), ..self }
    }

    /// The same without what the rules never look at, so that programs can leave that out.
    pub const fn for_rules(mut self, sends_names: bool) -> Self {
        if !sends_names {
            (self.identifiers, self.index) = ("", IdentifierIndex::NONE);
        }
        self
    }

    #[inline]
    pub fn identifier(self, index: usize) -> &'a str {
        self.index.nth(self.identifiers, index)
    }

    /// The index of the item with this identifier.
    pub fn named(self, identifier: &str) -> Option<usize> {
        self.index.find(self.identifiers, identifier, |_| true)
    }

    #[inline(always)]
    pub fn value(self, index: usize) -> i64 {
        if self.dense { index as i64 } else { self.items.get(index).map_or(0, |item| item.value) }
    }

    #[inline(always)]
    pub fn rank(self, index: usize) -> usize {
        if self.dense { index } else { self.items.get(index).map_or(0, |item| item.rank.into()) }
    }

    #[inline(always)]
    pub fn with_value(self, value: i64) -> Option<usize> {
        if self.dense {
            usize::try_from(value).ok().filter(|index| *index < self.items.len())
        } else if self.items.len() <= Self::PLAIN {
            self.items.iter().position(|item| item.value == value)
        } else {
            self.search(value)
        }
    }

    /// In canonical order the values of the root rise, and so do those of the additions.
    fn search(self, value: i64) -> Option<usize> {
        let value_of = |item: &Item| self.items.get(usize::from(item.nth)).map(|own| own.value);
        let (root, additions) = self.items.split_at_checked(self.roots.into())?;
        [root, additions].into_iter().find_map(|run| {
            let rank = run.binary_search_by_key(&Some(value), value_of).ok()?;
            run.get(rank).map(|item| item.nth.into())
        })
    }

    #[inline(always)]
    pub fn with_rank(self, rank: usize) -> Option<usize> {
        if self.dense {
            (rank < self.items.len()).then_some(rank)
        } else {
            self.items.get(rank).map(|item| item.nth.into())
        }
    }
}
