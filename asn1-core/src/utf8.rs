//! Checks long UTF-8, with vector instructions where the processor has them.

/// `octets` as text.
#[inline]
pub(crate) fn text(octets: &[u8]) -> Option<&str> {
    // Without `std`, simdutf8 cannot ask what the processor has.
    #[cfg(feature = "std")]
    return simdutf8::basic::from_utf8(octets).ok();
    #[cfg(not(feature = "std"))]
    core::str::from_utf8(octets).ok()
}

/// Appends UTF-8 to a string piece by piece. A piece may end inside a character.
#[cfg(feature = "alloc")]
#[derive(Default)]
pub(crate) struct Appender {
    /// The first `held` octets of a character.
    partial: [u8; 4],
    held: usize,
    failed: bool,
}

#[cfg(feature = "alloc")]
impl Appender {
    pub fn append(&mut self, string: &mut alloc::string::String, piece: &[u8]) {
        // Between unlucky addresses, some processors take several times as long for a larger copy.
        piece.chunks(2048).for_each(|part| self.append_part(string, part));
    }

    fn append_part(&mut self, string: &mut alloc::string::String, mut piece: &[u8]) {
        let mut push = |octets: &[u8]| match text(octets) {
            Some(text) => string.push_str(text),
            None => self.failed = true,
        };
        let needs = |first: u8| (first.leading_ones() as usize).min(4);
        while self.held > 0 {
            let Some(octet) = piece.split_off_first() else { return };
            self.partial[self.held] = *octet;
            self.held += 1;
            if self.held == needs(self.partial[0]) {
                push(&self.partial[..core::mem::take(&mut self.held)]);
            }
        }
        let last = piece.iter().rev().zip(1..4).find(|(octet, _)| **octet >= 0xc0);
        self.held = last.filter(|(first, has)| *has < needs(**first)).map_or(0, |(_, has)| has);
        let (whole, partial) = piece.split_at(piece.len() - self.held);
        push(whole);
        self.partial.iter_mut().zip(partial).for_each(|(to, octet)| *to = *octet);
    }

    /// Whether all the pieces together were UTF-8.
    pub fn is_valid(&self) -> bool {
        !self.failed && self.held == 0
    }
}

#[cfg(all(test, feature = "alloc"))]
mod tests {
    use super::*;
    use crate::types::seeded;

    #[test]
    fn pieces_give_the_verdict_and_the_text_of_the_whole() {
        let (mut next, mut valid) = (seeded(9), 0);
        for _ in 0..5_000 {
            let character = |_| ['a', 'é', '€', '😀'][next() as usize % 4];
            let mut octets = (0..60).map(character).collect::<alloc::string::String>().into_bytes();
            octets.truncate(1 + next() as usize % 200);
            if next().is_multiple_of(3) {
                let at = next() as usize % octets.len();
                octets[at] = next() as u8;
            }
            let (mut appender, mut string) = (Appender::default(), Default::default());
            for piece in octets.chunks([1, 2, 3, 5, 70, 200][next() as usize % 6]) {
                appender.append(&mut string, piece);
            }
            assert_eq!(appender.is_valid().then_some(&*string), str::from_utf8(&octets).ok());
            valid += usize::from(appender.is_valid());
        }
        assert!((1_000..4_000).contains(&valid), "{valid}");
    }
}
