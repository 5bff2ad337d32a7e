//! What stands before and after the elements of a SEQUENCE OF that is read one element at a time.

use super::Framing;
use super::scan::Stop;
use crate::allow::Allow;
use crate::ber::header::{self, Fault, Header};
use crate::calls::Rules;
use crate::codec::{Context, Decoder, RuleId};
use crate::error::{Cause, Error, ErrorKind};
use crate::options::Options;
use crate::spec::{Constraints, Interval, Tag};

/// What is left of a list.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Rest {
    /// The elements end at this offset of the stream.
    Until(u64),
    /// The elements end at an end-of-contents.
    Indefinite,
    /// So many elements.
    Count(u64),
}

/// The length of what stands before the elements, and what it says; `None` if it is not all there.
/// `bytes` start at `offset` of the stream.
pub(super) fn open<R: Rules>(
    framing: &Framing<R>,
    bytes: &[u8],
    offset: u64,
) -> Result<Option<(usize, Rest)>, Error> {
    if R::ID.family() == RuleId::Ber {
        ber_header(framing, bytes, offset)
    } else {
        quantity::<R>(bytes)
    }
}

fn ber_header<R: Rules>(
    framing: &Framing<R>,
    bytes: &[u8],
    offset: u64,
) -> Result<Option<(usize, Rest)>, Error> {
    let header = match header::parse(bytes, 0) {
        Ok(header) => header,
        Err(Fault::Short) => return Ok(None),
        Err(fault) => return Err(Stop::Header { fault, at: 0 }.into()),
    };
    if header.tag != Tag::SEQUENCE {
        let cause = Cause::Tags(Tag::SEQUENCE, header.tag);
        return Err(Error::new(ErrorKind::UnexpectedTag, cause, 0, false));
    }
    check_form(framing, &header)?;
    let rest =
        size(&header)?.map_or(Rest::Indefinite, |size| Rest::Until(offset.saturating_add(size)));
    Ok(Some((header.start, rest)))
}

/// Checks the header of a list, or of an element that holds one.
pub(super) fn check_form<R: Rules>(framing: &Framing<R>, header: &Header) -> Result<(), Error> {
    if header.long_tag && !framing.allows(Allow::LONG_TAGS) {
        let mut error =
            Error::whole(ErrorKind::Malformed, "a tag number below 31 is in the long form");
        error.fault = Allow::LONG_TAGS;
        return Err(error);
    }
    if !header.constructed {
        return Err(Error::whole(ErrorKind::Malformed, "the element must be constructed"));
    }
    // X.690 10.1 and 9.1.
    if R::ID.is_canonical() && (header.len.is_none() != (R::ID == RuleId::Cer) || !header.shortest)
    {
        let text = "the length is not in the one form that the rules allow";
        return Err(Error::whole(ErrorKind::NotCanonical, text));
    }
    Ok(())
}

/// The bytes of an element with its header, if its length is definite.
pub(super) fn size(header: &Header) -> Result<Option<u64>, Error> {
    if header.len == Some(usize::MAX) {
        return Err(Error::whole(
            ErrorKind::LengthLimit,
            "the length is more than this machine can count",
        ));
    }
    Ok(header.len.map(|len| (len as u64).saturating_add(header.start as u64)))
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
