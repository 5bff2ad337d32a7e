//! The character strings (X.691 30).

use super::alphabet::Alphabet;
use super::bit_reader::{BitReader, is_tuned};
use super::bit_writer::BitWriter;
use super::length::may_fragment;
use super::short::Room;
use super::string::{Packing, Verbatim};
use crate::codec::{Backend, RawContents, Step, Take};
use crate::spec::{Charset, Constraints, Kind};

/// X.691 32: a time is sent as a VisibleString.
pub(super) const TIME: &Constraints<'_> =
    &Constraints { charset: Charset::Visible, ..Constraints::new(Kind::Text) };

/// X.691 10.3.7: of a string without a known multiplier, PER sees no constraint. `string = octets`
/// is an OCTET STRING.
#[inline(always)]
pub(super) fn visible<'c, 'a>(c: &'c Constraints<'a>) -> &'c Constraints<'a> {
    if c.charset == Charset::Octets || c.charset.multiplier().is_some() {
        c
    } else {
        Constraints::NONE
    }
}

impl<R: Backend> BitWriter<'_, '_, R> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn text(&mut self, c: &Constraints<'_>, text: &str) {
        if c.charset.transcoded_width().is_some() {
            self.out_of_line(move |writer| writer.transcoded(c, text.chars().map(u32::from)));
        } else if c.charset.multiplier().is_some() {
            self.ascii(c, text.as_bytes());
        } else {
            self.octet_string(visible(c), text.as_bytes());
        }
    }

    /// A known-multiplier string whose characters are octets.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn ascii(&mut self, c: &Constraints<'_>, text: &[u8]) {
        let width = Alphabet::plain_width(c, Self::ALIGNED);
        if width == Some(8) {
            return self.octet_string(c, text);
        }
        if is_tuned::<R>() && width == Some(7) && !may_fragment(c) {
            self.bounded_size(c, text.len(), 7);
            return self.out_of_line(move |writer| writer.quick_septets(text));
        }
        self.out_of_line(move |writer| {
            let alphabet = Alphabet::new(c, Self::ALIGNED);
            writer.string(c, text.len(), alphabet.width(), |writer, range| {
                let text = text.get(range).unwrap_or(&[]);
                if alphabet.is_septets() {
                    return writer.septets(text);
                }
                for octet in text {
                    writer.put(alphabet.code((*octet).into()), alphabet.width());
                }
            });
        });
    }

    /// A string whose characters are not sent as their UTF-8.
    pub fn transcoded(
        &mut self,
        c: &Constraints<'_>,
        mut characters: impl Iterator<Item = u32> + Clone,
    ) {
        let alphabet = c.charset.multiplier().map(|_| Alphabet::new(c, Self::ALIGNED));
        let width = alphabet.map_or(8, |alphabet| alphabet.width());
        self.string(visible(c), characters.clone().count(), width, |writer, range| {
            for character in characters.by_ref().take(range.len()) {
                writer.put(alphabet.map_or(character.into(), |codes| codes.code(character)), width);
            }
        });
    }
}

/// Gives a closure its signature.
#[inline(always)]
fn counted<'de, T, F: Take<'de, T, usize>>(take: F) -> F {
    take
}

impl<'de, R: Backend> BitReader<'_, 'de, R> {
    /// Reads a character string, and gives `take` the octets that BER has for it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn text<T>(
        &mut self,
        input: RawContents<'de, '_>,
        c: &Constraints<'_>,
        take: impl Take<'de, T>,
    ) -> Step<T> {
        let take = counted(
            #[cfg_attr(not(debug_assertions), inline(always))]
            |found, _| take(found, ()),
        );
        let width = match c.charset.multiplier() {
            Some(_) => Alphabet::plain_width(c, Self::ALIGNED),
            None => Some(8),
        };
        let is_utf8 = c.charset.transcoded_width().is_none();
        if let (true, Some(width)) = (is_tuned::<R>() && !Self::ALIGNED && is_utf8, width) {
            let first = self.size(visible(c), width)?;
            if self.is_short(first, width as usize) {
                let room = &mut { Room::EMPTY };
                return take(input.with(self.short_text(first.count, width, room)), first.count);
            }
            return self.out_of_line(move |reader| match width {
                7 => reader.deliver(input, c, first, Alphabet::new(c, false), take),
                _ => reader.deliver(input, visible(c), first, Verbatim(8), take),
            });
        }
        if let Some(width) = width.filter(|width| *width != 7) {
            return self.verbatim(input, visible(c), width, take);
        }
        self.out_of_line(move |reader| {
            let alphabet = Alphabet::new(c, Self::ALIGNED);
            let first = reader.size(c, alphabet.width())?;
            reader.deliver(input, c, first, alphabet, take)
        })
    }
}
