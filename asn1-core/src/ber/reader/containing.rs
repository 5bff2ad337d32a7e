//! Reads the contents of a string as an encoding of their own.

use super::Reader;
use crate::ber::segment;
use crate::codec::{Backend, Contents, Decoder, Input, RawContents, RuleId, Shortfall, Sink, Step};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Kind, Tag};

/// What to go back to after a `Containing`.
pub struct Contained<'de> {
    /// The input and its base offset, if the contents had to be joined into another buffer.
    outer: Option<(Input<'de>, usize)>,
    pos: usize,
    end: usize,
    rules: Option<RuleId>,
}

impl<'de, R: Backend> Reader<'_, 'de, R> {
    pub(super) fn enter_string(&mut self, tag: Tag, c: &Constraints<'_>) -> Step<Contained<'de>> {
        let (at, bits) = (self.pos, c.kind == Kind::Bits);
        let string = segment::survey::<R>(self.cx, self.bytes(), at, tag, bits, self.depth)?;
        if bits && string.unused > 0 {
            // X.690 11.2.1.
            let last = self.bytes().get(string.stop - 1).copied().unwrap_or(0);
            if R::ID.is_canonical() && last & !(0xff << string.unused) != 0 {
                return Err(self.fail(ErrorKind::NotCanonical, "the unused bits are not zero"));
            }
            self.cx.shortfall.set(Shortfall::of(string.unused));
        }
        let size = if bits { Shortfall::bit_len(string.len, string.unused) } else { string.len };
        self.cx.check_size(c, size, at)?;
        let rules = self.contained.replace(R::ID);
        let mut contained = Contained { outer: None, pos: string.end, end: self.end, rules };
        self.in_indefinite = false;
        if R::ID == RuleId::Der || string.whole {
            (self.pos, self.end) = (string.stop - string.len, string.stop);
        } else {
            let element = self.input.get(at..string.end).unwrap_or(&[]);
            let pieces = |sink: Sink<'_>| segment::stream(element, bits, sink);
            let joined =
                RawContents { cx: self.cx, at, contents: Contents::Pieces(string.len, &pieces) }
                    .to_input()?;
            let base = self.cx.base.replace(self.cx.base.get() + at);
            contained.outer = Some((core::mem::replace(&mut self.input, joined), base));
            (self.pos, self.end) = (0, string.len);
        }
        Ok(contained)
    }

    #[inline]
    pub(super) fn leave_string(&mut self, contained: Contained<'de>) {
        if let Some((input, base)) = contained.outer {
            self.cx.release(core::mem::replace(&mut self.input, input));
            self.cx.base.set(base);
        }
        (self.pos, self.end, self.contained) = (contained.pos, contained.end, contained.rules);
    }
}
