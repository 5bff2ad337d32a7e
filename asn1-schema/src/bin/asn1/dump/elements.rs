//! Walks the elements of any BER, in the order of their bytes and with no recursion.

use asn1_core::__private::{Fault, Header, Tag, parse_header};
use asn1_core::{Any, Ber};

pub enum Item<'a> {
    Element(Element<'a>),
    /// A run of `00` or of `ff`, as files of records and smart cards have between elements.
    Filler {
        at: usize,
        depth: usize,
        bytes: &'a [u8],
    },
    /// The walk goes on after the innermost element whose end is known.
    Damage {
        at: usize,
        depth: usize,
        cause: String,
        skipped: &'a [u8],
    },
}

#[derive(Clone, Copy)]
pub struct Element<'a> {
    pub at: usize,
    pub depth: usize,
    pub header: Header,
    /// The header and the contents, as far as they are there.
    pub encoding: &'a [u8],
    /// Whether it has a definite length, and all of that is there.
    pub whole: bool,
    /// Whether it is a primitive string whose contents are shown as an element.
    pub encapsulates: bool,
    /// Whether it is inside such a string, and so may look like an element by chance.
    pub guessed: bool,
}

impl<'a> Element<'a> {
    pub fn contents(&self) -> &'a [u8] {
        &self.encoding[self.header.start - self.at..]
    }

    /// The element that this holds, if it is an OCTET STRING or BIT STRING and seems to hold one.
    #[inline(always)]
    fn nested(&self) -> Option<&'a [u8]> {
        let inner = match self.header.tag {
            _ if self.header.constructed || !self.whole => None,
            Tag::OCTET_STRING => Some(self.contents()),
            Tag::BIT_STRING => self.contents().strip_prefix(&[0]),
            _ => None,
        }?;
        // Any first octet is some tag, so a primitive one must be a type's own.
        let Header { tag, constructed, .. } = parse_header(inner, 0).ok()?;
        let is_named = matches!(tag.number(), 1..=14 | 16..=30);
        let is_likely = if tag.class() == 0 { is_named } else { constructed };
        (is_likely && Any::from_encoded::<Ber>(inner).is_ok()).then_some(inner)
    }
}

/// An element that the walk is inside.
struct Open<'a> {
    element: Element<'a>,
    /// Where its contents must stop.
    limit: usize,
    /// Whether `limit` is the end of it or of one around it, and not just that of the input.
    bounded: bool,
}

pub struct Elements<'a> {
    bytes: &'a [u8],
    at: usize,
    open: Vec<Open<'a>>,
    /// Where the walk went on after the last damage. All that is cut short there has one cause.
    resumed: Option<usize>,
}

impl<'a> Elements<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, open: Vec::new(), resumed: None }
    }

    fn damage(&mut self, limit: usize, cause: String) -> Item<'a> {
        let at = std::mem::replace(&mut self.at, limit);
        self.resumed = Some(limit);
        Item::Damage { at, depth: self.open.len(), cause, skipped: &self.bytes[at..limit] }
    }

    /// The filler that is next, if any is. A SEQUENCE or SET has none, and in an element of
    /// indefinite length zeros are its end.
    #[cold]
    fn filler(&self, limit: usize) -> Option<&'a [u8]> {
        let may_hold = |Open { element: Element { header, .. }, .. }: &Open<'_>| {
            header.tag.class() != 0 && header.len.is_some()
        };
        let rest = self.open.last().is_none_or(may_hold).then(|| &self.bytes[self.at..limit])?;
        let run = &rest[..rest.iter().take_while(|byte| **byte == rest[0]).count()];
        let fits = |at| {
            parse_header(rest, at).is_ok_and(|it| it.len.unwrap_or(0) <= rest.len() - it.start)
        };
        // One `ff` can start a PRIVATE tag.
        (run != [0xff] || (!fits(0) && (rest.len() == 1 || fits(1)))).then_some(run)
    }

    #[inline]
    fn read(&mut self, limit: usize) -> Item<'a> {
        let (at, depth, parent) = (self.at, self.open.len(), self.open.last());
        if matches!(self.bytes[at], 0 | 0xff)
            && let Some(bytes) = self.filler(limit)
        {
            self.at += bytes.len();
            return Item::Filler { at, depth, bytes };
        }
        let bounded = parent.is_some_and(|parent| parent.bounded);
        let guessed = parent.is_some_and(|open| open.element.guessed || open.element.encapsulates);
        let may_end = parent.is_some_and(|parent| parent.element.header.len.is_none());
        let header = match parse_header(&self.bytes[..limit], at) {
            Err(Fault::Short) if !bounded => Err("the input ends inside a header"),
            Err(fault) => Err(fault.text()),
            Ok(header) if !header.tag.is_none() => Ok(header),
            Ok(header) => match (&self.bytes[at..header.start], may_end) {
                ([0, 0], true) => Ok(header),
                ([0, 0], false) => Err("an end-of-contents is out of place"),
                _ => Err("the tag [UNIVERSAL 0] is reserved"),
            },
        };
        let header = match header {
            Ok(header) => header,
            Err(cause) => return self.damage(limit, format!("{cause} at byte {at}")),
        };
        let end = header.len.map(|len| header.start.saturating_add(len));
        let (whole, end) =
            end.filter(|end| *end <= limit).map_or((false, limit), |end| (true, end));
        let encoding = &self.bytes[at..end];
        let mut element =
            Element { at, depth, header, encoding, whole, encapsulates: false, guessed };
        let nested = element.nested();
        element.encapsulates = nested.is_some();
        self.at =
            if header.constructed { header.start } else { end - nested.map_or(0, <[u8]>::len) };
        if header.tag.is_none() {
            self.open.pop();
        } else if header.constructed || !whole || element.encapsulates {
            self.open.push(Open { element, limit: end, bounded: bounded || whole });
        }
        Item::Element(element)
    }
}

impl<'a> Iterator for Elements<'a> {
    type Item = Item<'a>;

    #[inline]
    fn next(&mut self) -> Option<Item<'a>> {
        loop {
            let limit = self.open.last().map_or(self.bytes.len(), |open| open.limit);
            if self.at < limit {
                return Some(self.read(limit));
            }
            let Open { element, bounded, .. } = self.open.last()?;
            if !element.whole && self.resumed != Some(limit) {
                let Element { at, header: Header { tag, len, .. }, .. } = element;
                let holder = if *bounded { "the element around it" } else { "the input" };
                let lack = match len {
                    Some(len) => format!("{} of its {len} bytes", element.contents().len()),
                    None => "no end-of-contents".to_owned(),
                };
                let cause = format!("the {tag} at byte {at} has {lack} when {holder} ends");
                return Some(self.damage(limit, cause));
            }
            self.open.pop();
        }
    }
}
