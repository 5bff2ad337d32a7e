//! Finds the identifiers of a table in constant or logarithmic time, for the rules that send them.

use super::{Table, nth_word};

/// What the derive has worked out about a list of identifiers with a space after each. For each it
/// has six octets, least significant first: four of where it ends, and two of the index of the one
/// that comes in its place when they are sorted by length and then by text.
///
/// Without the text rules it takes no room. A table that has none is searched from the start.
#[derive(Clone, Copy)]
pub struct IdentifierIndex(#[cfg(feature = "_text")] &'static [[u8; 6]]);

/// A list this short is quicker to search in order.
const SHORT: usize = 8;

impl IdentifierIndex {
    pub const NONE: Self = Self::new(&[]);

    pub const fn new(_octets: &'static [u8]) -> Self {
        Self(
            #[cfg(feature = "_text")]
            _octets.as_chunks().0,
        )
    }

    #[inline(always)]
    fn records(self) -> &'static [[u8; 6]] {
        #[cfg(feature = "_text")]
        return self.0;
        #[cfg(not(feature = "_text"))]
        &[]
    }

    #[inline(always)]
    fn end(&[a, b, c, d, ..]: &[u8; 6]) -> usize {
        u32::from_le_bytes([a, b, c, d]) as usize
    }

    #[inline(always)]
    fn span(self, index: usize) -> Option<core::ops::Range<usize>> {
        let start = self.records().get(index.wrapping_sub(1)).map_or(0, |it| Self::end(it) + 1);
        Some(start..Self::end(self.records().get(index)?))
    }

    /// The identifier at `index` of `words`.
    #[inline(always)]
    pub fn nth(self, words: &str, index: usize) -> &str {
        match self.span(index) {
            Some(span) => words.get(span).unwrap_or(""),
            None => nth_word(words, index),
        }
    }

    /// The index of `name` in `words`, among those that `counts` admits.
    #[inline]
    pub fn find(self, words: &str, name: &str, counts: impl Fn(usize) -> bool) -> Option<usize> {
        let records = self.records();
        if records.is_empty() {
            let mut all = words.split_terminator(' ').zip(0..);
            return all.find(|(own, index)| *own == name && counts(*index)).map(|(_, index)| index);
        }
        let name = name.as_bytes();
        let word = |index| self.span(index).and_then(|span| words.as_bytes().get(span));
        if records.len() <= SHORT {
            return (0..records.len()).find(|index| word(*index) == Some(name) && counts(*index));
        }
        let sorted = |&[.., low, high]: &[u8; 6]| usize::from(u16::from_le_bytes([low, high]));
        let is_before = |own: &[u8]| (own.len(), own) < (name.len(), name);
        let first = records.partition_point(|record| word(sorted(record)).is_some_and(is_before));
        let from = records[first..].iter().map(sorted);
        from.take_while(|index| word(*index) == Some(name)).find(|index| counts(*index))
    }
}

impl Table {
    /// The index of at most `N` identifiers that the derive cannot see, as it cannot with `flatten`.
    pub const fn index_of<const N: usize>(identifiers: &str) -> [[u8; 6]; N] {
        let (mut records, mut words) = ([[0; 6]; N], [&[] as &[u8]; N]);
        let (mut count, mut start, mut end) = (0, 0, 0);
        while cfg!(feature = "_text") && end < identifiers.len() {
            if identifiers.as_bytes()[end] == b' ' {
                let word = identifiers.as_bytes().split_at(end).0.split_at(start).1;
                let [a, b, c, d] = (end as u32).to_le_bytes();
                let mut place = count;
                records[count] = [a, b, c, d, 0, 0];
                while place > 0 && precedes(word, words[place - 1]) {
                    let [.., low, high] = records[place - 1];
                    (records[place][4], records[place][5]) = (low, high);
                    words[place] = words[place - 1];
                    place -= 1;
                }
                [records[place][4], records[place][5]] = (count as u16).to_le_bytes();
                (words[place], count, start) = (word, count + 1, end + 1);
            }
            end += 1;
        }
        records
    }
}

const fn precedes(word: &[u8], other: &[u8]) -> bool {
    if word.len() != other.len() {
        return word.len() < other.len();
    }
    let mut i = 0;
    while i < word.len() && word[i] == other[i] {
        i += 1;
    }
    i < word.len() && word[i] < other[i]
}
