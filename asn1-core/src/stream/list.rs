//! What stands before and after the elements of a SEQUENCE OF that is read one element at a time.

use super::scan::Stop;
use crate::ber::header::{self, Fault};
use crate::calls::Rules;
use crate::codec::{Context, Decoder, RuleId};
use crate::error::{Cause, Error, ErrorKind};
use crate::options::Options;
use crate::spec::{Constraints, Interval, Tag};

/// What is left of a list.
#[derive(Clone, Copy, Debug)]
pub(super) enum Rest {
    /// The elements end at this offset of the stream.
    Until(u64),
    /// The elements end at an end-of-contents.
    Indefinite,
    /// So many elements.
    Count(u64),
}

/// The length of what stands before the elements, and what it says; `None` if it is not all there.
pub(super) fn open<R: Rules>(bytes: &[u8]) -> Result<Option<(usize, Rest)>, Error> {
    if R::ID.family() == RuleId::Ber { ber_header(R::ID, bytes) } else { quantity::<R>(bytes) }
}

fn ber_header(rules: RuleId, bytes: &[u8]) -> Result<Option<(usize, Rest)>, Error> {
    let header = match header::parse(bytes, 0) {
        Ok(header) => header,
        Err(Fault::Short) => return Ok(None),
        Err(fault) => return Err(Stop::Header { fault, at: 0 }.into()),
    };
    if header.tag != Tag::SEQUENCE {
        let cause = Cause::Tags(Tag::SEQUENCE, header.tag);
        return Err(Error::new(ErrorKind::UnexpectedTag, cause, 0, false));
    }
    if header.long_tag {
        return Err(Stop::Header { fault: Fault::PaddedTag, at: 0 }.into());
    }
    if !header.constructed {
        return Err(Error::whole(ErrorKind::Malformed, "the list must be constructed"));
    }
    // X.690 10.1 and 9.1.
    if rules.is_canonical() && (header.len.is_none() != (rules == RuleId::Cer) || !header.shortest)
    {
        let text = "the length of the list is not in the one form that the rules allow";
        return Err(Error::whole(ErrorKind::NotCanonical, text));
    }
    let rest = match header.len {
        None => Rest::Indefinite,
        Some(usize::MAX) => {
            let text = "the length of the list does not fit a `usize`";
            return Err(Error::whole(ErrorKind::LengthLimit, text));
        }
        Some(len) => Rest::Until((len as u64).saturating_add(header.start as u64)),
    };
    Ok(Some((header.start, rest)))
}

/// OER sends the number of elements as it sends an INTEGER (0..MAX) (X.696 17.2).
fn quantity<R: Rules>(bytes: &[u8]) -> Result<Option<(usize, Rest)>, Error> {
    const QUANTITY: &Constraints<'_> = &Constraints::integer(64, false, Interval::SIZES);
    let cx = Context::new(&Options::new(), R::ID, bytes);
    let mut d = R::decoder(&cx);
    match d.word(Tag::INTEGER, QUANTITY) {
        Ok(count) => Ok(Some((d.position(), Rest::Count(count)))),
        Err(_) => match cx.take_error("") {
            error if error.kind() == ErrorKind::Truncated => Ok(None),
            error => Err(error),
        },
    }
}
