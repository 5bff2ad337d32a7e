//! Reads a blob into tables, and refuses all that the derive would not compile or that could keep
//! the interpreter from ending.

use alloc::vec::Vec;

use super::blob::{MAGIC, Reader, VERSION, checksum, code, flag};
use super::condition::{HAS_TRIALS, NO_TRIALS};
use super::tables::{
    Body, Enumeration, LoadedNode, Named, Part, Row, Span, StoredDetail, Table, Tables, Use,
};
use super::time::{HAS_TIMES, NO_TIMES};
use super::{constant, link};
use crate::error::{Cause, Error, ErrorKind};
use crate::spec::{
    Charset, Constraints, Form, Head, Interval, Item, Items, Kind, MAX_MEMBERS, Member, RealForm,
    Role, Tag, Untagged, Wide,
};

use crate::types::iso::TimeType;

/// With the limit on a name this keeps every index within 32 bits.
const MAX_BLOB: u32 = 1 << 24;
/// Putting items in order takes quadratic time at worst.
const MAX_ITEMS: usize = 1 << 14;
/// An encoder pads named bits to their least size, whatever the value.
const MAX_PADDING: Wide = Wide::unsigned(1 << 24);

pub(super) fn load(blob: &[u8]) -> Result<Tables, Error> {
    let refuse = |cause, at| Error::new(ErrorKind::Malformed, cause, at, false);
    let Some(([version, body @ ..], sum)) =
        blob.strip_prefix(MAGIC).and_then(<[u8]>::split_last_chunk::<4>)
    else {
        return Err(refuse(Cause::Text("this is not the blob of a schema"), 0));
    };
    if !(1..=VERSION).contains(version) {
        let text = "the schema is in format #, which this version cannot read: import it again";
        return Err(refuse(Cause::Counted(text, (*version).into()), MAGIC.len()));
    }
    let end = blob.len() - sum.len();
    if checksum(&blob[..end]) != u32::from_be_bytes(*sum) {
        return Err(refuse(Cause::Text("the schema is damaged: its checksum is wrong"), end));
    }
    let mut loader =
        Loader { r: Reader(body), end, names: Vec::new(), codes: &[], t: Tables::default() };
    let is_valid = loader.body().is_some();
    if !HAS_TIMES && loader.codes.iter().any(|code| time_type(*code).is_some()) {
        return Err(refuse(Cause::Text(NO_TIMES), 0));
    } else if !HAS_TRIALS && loader.codes.contains(&code::TRIALS) {
        return Err(refuse(Cause::Text(NO_TRIALS), 0));
    } else if !is_valid {
        let text = "the schema has a definition that is not valid, or is too large";
        return Err(refuse(Cause::Text(text), loader.position()));
    }
    loader.t.blob = blob.to_vec();
    loader.t.build_index();
    Ok(loader.t)
}

struct Loader<'b> {
    r: Reader<'b>,
    /// Where the body ends in the blob.
    end: usize,
    names: Vec<Span>,
    codes: &'b [u8],
    t: Tables,
}

fn time_type(code: u8) -> Option<TimeType> {
    let is_universal = code == code::TIME || code::HIGH.contains(&code);
    TimeType::with_tag(code::tag(code).into()).filter(|_| is_universal)
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Loader<'_> {
    fn position(&self) -> usize {
        self.end - self.r.0.len()
    }

    fn body(&mut self) -> Option<()> {
        require(u32::try_from(self.end).ok()? < MAX_BLOB)?;
        for _ in 0..self.r.count()? {
            let start = self.t.text.len();
            self.r.name(&mut self.t.text)?;
            self.names.push(Span::new(start, self.t.text.len()));
        }
        self.codes = self.r.octets()?;
        self.t.nodes = Vec::with_capacity(self.codes.len());
        for code in self.codes {
            let node = self.node(*code)?;
            self.t.nodes.push(node);
        }
        for _ in 0..self.r.count()? {
            let named = Named { module: self.name()?, name: self.name()?, place: self.place()? };
            self.t.named.push(named);
        }
        self.t.notes = Span::new(self.position(), self.end);
        link::link(&mut self.t)
    }

    fn name(&mut self) -> Option<Span> {
        self.names.get(self.r.below(usize::MAX)?).copied()
    }

    fn constant(&mut self) -> Option<Span> {
        let bytes = self.r.octets()?;
        constant::read(bytes)?;
        Some(Span::new(self.position() - bytes.len(), self.position()))
    }

    fn place(&mut self) -> Option<Use> {
        self.tagged_place(None)
    }

    /// A place whose first tag may be `implied`.
    fn tagged_place(&mut self, mut implied: Option<Tag>) -> Option<Use> {
        let head = self.r.below(usize::MAX)?;
        let code = *self.codes.get(head >> 2)?;
        let mut next_tag = || implied.take().or_else(|| self.r.tag());
        let outer = if head & 2 == 0 { Tag::NONE } else { next_tag()? };
        let mut tag = Tag::universal(code::tag(code).into());
        if head & 1 == 1 {
            // X.680 31.2.9: there must be a tag to replace.
            require(!tag.is_none())?;
            tag = next_tag()?;
        } else if code == code::REMAINDER {
            tag = Tag::NONE;
        }
        require(code != code::WRAPPED || !outer.is_none())?;
        Some(Use { outer, tag, node: (head >> 2) as u32 })
    }

    /// Rising intervals with gaps between them, and whether they have a marker.
    fn intervals(&mut self) -> Option<(Span, bool)> {
        let (head, start) = (self.r.below(usize::MAX)?, self.t.intervals.len());
        let mut next = Wide::MIN;
        for _ in 0..head >> 1 {
            let (lo, hi) = (self.r.bound(Wide::MIN)?, self.r.bound(Wide::MAX)?);
            require(next.le(lo) && lo.le(hi))?;
            next = hi.plus(Wide::unsigned(2));
            self.t.intervals.push(Interval { lo, hi });
        }
        Some((Span::new(start, self.t.intervals.len()), head & 1 == 1))
    }

    /// Narrows `node`, whose words can hold its finite bounds, to the values or sizes that follow.
    /// Gives the root, if it has gaps.
    fn limit(&mut self, node: &mut LoadedNode, c: Constraints<'static>) -> Option<Span> {
        let (union, extensible) = self.intervals()?;
        let mut bounds = c.bounds;
        if let (Some(first), Some(last)) =
            (union.of(&self.t.intervals).first(), union.of(&self.t.intervals).last())
        {
            bounds = Interval { lo: first.lo, hi: last.hi };
            require(!c.named_bits || last.lo.le(MAX_PADDING))?;
        }
        let fits = |bound: Wide| !bound.is_finite() || c.holds(bound);
        require(fits(bounds.lo) && fits(bounds.hi) && (c.signed || bounds.lo.is_finite()))?;
        node.constraints = Constraints { extensible, ..c.bounded(bounds) };
        Some(if union.range().len() > 1 { union } else { Span::default() })
    }

    /// Gives `node` the gaps of its root, and if it is `detailed` the rest of a detail, which follows.
    fn detail(&mut self, node: &mut LoadedNode, union: Span, detailed: bool) -> Option<()> {
        let syntax = node.constraints.charset.syntax();
        let mut stored = StoredDetail { union, syntax, ..StoredDetail::NONE };
        if detailed {
            stored.within = self.intervals()?.0;
            if let Some(oer) = self.intervals()?.0.of(&self.t.intervals).first() {
                (stored.oer, node.constraints.oer_differs) = (*oer, true);
            }
            stored.characters = self.intervals()?.0;
            stored.real = RealForm::from_code(self.r.octet()?)?;
            let detail = stored.of(&self.t);
            let c = Constraints { detail: Some(&detail), ..node.constraints };
            require(c.oer_holds_all() && are_characters(detail.characters, Charset::Utf8))?;
            require(
                !c.named_bits || detail.within.last().is_none_or(|last| last.lo.le(MAX_PADDING)),
            )?;
        }
        node.detail = self.store(stored);
        Some(())
    }

    fn store(&mut self, detail: StoredDetail) -> Option<u32> {
        self.t.details.push(detail);
        u32::try_from(self.t.details.len() - 1).ok()
    }

    fn node(&mut self, code: u8) -> Option<LoadedNode> {
        let detailed = code > code::DETAILED;
        let code = if detailed { code - code::DETAILED } else { code };
        let none = Span::default();
        let mut node = LoadedNode {
            body: Body::Null,
            constraints: *Constraints::NONE,
            detail: None,
            alphabet: none,
            checks: none,
            item: none,
        };
        let code = match code.wrapping_sub(code::NAMED) {
            own @ (code::SEQUENCE_OF
            | code::SET_OF
            | code::BITS_CONTAINING
            | code::OCTETS_CONTAINING) => {
                node.item = self.name()?;
                own
            }
            _ => code,
        };
        let mut c = node.constraints;
        (node.body, c.kind) = match code {
            code::NULL => (Body::Null, Kind::Other),
            code::BOOLEAN => (Body::Boolean, Kind::Other),
            code::REAL => (Body::Real, Kind::Other),
            code::OID => (Body::Oid, Kind::Other),
            code::PREDEFINED_OID => {
                let contents = self.r.octets().filter(|it| crate::types::oid::is_valid(it))?;
                let predefined = Span::new(self.position() - contents.len(), self.position());
                node.detail = self.store(StoredDetail { predefined, ..StoredDetail::NONE });
                (Body::Oid, Kind::Other)
            }
            code::RELATIVE_OID => (Body::RelativeOid, Kind::Other),
            code::UTC_TIME => (Body::UtcTime, Kind::Other),
            code::GENERALIZED_TIME => (Body::GeneralizedTime, Kind::Other),
            _ if time_type(code).is_some() => {
                if code == code::TIME {
                    node.constraints.min = self.r.number()?;
                }
                (Body::Time(time_type(code)?), Kind::Other)
            }
            code::ANY => (Body::Any, Kind::Other),
            code::CHECKS => {
                let (target, len) = (self.r.below(self.t.nodes.len())?, self.r.octets()?.len());
                self.t.nodes[target].checks = Span::new(self.position() - len, self.position());
                (Body::Null, Kind::Other)
            }
            code::TRIALS => (Body::Null, Kind::Other),
            code::REMAINDER => (Body::Remainder, Kind::Other),
            code::ENUMERATED => (Body::Enumerated(self.enumeration()?), Kind::Other),
            code::SEQUENCE => (Body::Sequence(self.table(Form::Sequence)?), Kind::Other),
            code::SET => (Body::Sequence(self.table(Form::Set)?), Kind::Other),
            code::CHOICE => (Body::Choice(self.table(Form::Choice)?), Kind::Other),
            code::OPEN => (self.rows()?, Kind::Other),
            code::WRAPPED => {
                let inner = self.place()?;
                require((inner.node as usize) < self.t.nodes.len())?;
                (Body::Wrapped(inner), Kind::Other)
            }
            code::SEQUENCE_OF => (Body::List(self.place()?), Kind::SequenceOf),
            code::SET_OF => (Body::List(self.place()?), Kind::SetOf),
            code::BITS_CONTAINING => (Body::Containing(self.place()?), Kind::Bits),
            code::OCTETS_CONTAINING => (Body::Containing(self.place()?), Kind::Octets),
            code::INTEGER => {
                let holder = self.r.octet()?;
                let (width, signed) = (holder & !1, holder & 1 == 1);
                require(matches!(width, 8 | 16 | 32 | 64) || holder == 1)?;
                (c.width, c.signed, c.bounds) = (width, signed, Interval::ALL);
                (if width == 0 { Body::Integer } else { Body::Word }, Kind::Integer)
            }
            code::BITS => {
                c.named_bits = self.r.below(2)? == 1;
                (Body::Bits, Kind::Bits)
            }
            code::OCTETS => (Body::Octets, Kind::Octets),
            _ => {
                c.charset = charset(code)?;
                if c.charset.is_legacy() {
                    (Body::LegacyText, Kind::Octets)
                } else {
                    (node.alphabet, c.alphabet_extensible) = self.intervals()?;
                    require(are_characters(node.alphabet.of(&self.t.intervals), c.charset))?;
                    (Body::Text, Kind::Text)
                }
            }
        };
        let union = if c.kind == Kind::Other { none } else { self.limit(&mut node, c)? };
        if detailed || !union.is_empty() || c.charset.is_iri() {
            require(c.kind != Kind::Other || code == code::REAL)?;
            self.detail(&mut node, union, detailed)?;
        }
        Some(node)
    }

    fn enumeration(&mut self) -> Option<Enumeration> {
        let (len, roots) = (self.r.below(MAX_ITEMS + 1)?, self.r.below(MAX_ITEMS + 1)?);
        let extensible = self.r.below(2)? == 1;
        require(roots > 0 && (roots == len || (extensible && roots < len)))?;
        let (first, start, mut previous) = (self.t.items.len(), self.t.text.len(), -1i64);
        for index in 0..len {
            let name = self.name()?;
            let next = Wide::signed(i128::from(previous) + 1);
            let value = self
                .r
                .bound(next)
                .filter(|value| Interval::of_integer(64, true).contains(*value))?;
            // X.680 20.4.
            require(
                !self.t.name(name).bytes().any(|c| c == b' ') && (index <= roots || next.le(value)),
            )?;
            previous = value.low() as i64;
            self.t.items.push(Item { value: previous, rank: 0, nth: 0 });
            self.t.item_names.push(name);
            self.t.text.extend_from_within(name.range());
            self.t.text.push(' ');
        }
        let items = self.t.items.get_mut(first..)?;
        Item::order(items, roots);
        Some(Enumeration {
            dense: Items::new(items, "", roots as u16, extensible).dense,
            items: Span::new(first, first + len),
            identifiers: Span::new(start, self.t.text.len()),
            roots: roots as u16,
            extensible,
        })
    }

    fn table(&mut self, form: Form) -> Option<Table> {
        let (len, flags) = (self.r.below(MAX_MEMBERS + 1)?, self.r.below(4)?);
        let head = Head::new(form, flags & 2 != 0, flags & 1 != 0, false);
        let (start, choice) = (self.t.parts.len(), form == Form::Choice);
        // The root, the additions, the place of unknown ones, and a second root list.
        let (mut added, mut closed, mut name) = (false, false, 0);
        for index in 0..len {
            let part = self.part(index, &mut name)?;
            let Member { role, optional, .. } = part.member;
            require(match role {
                Role::Root => closed || !added,
                _ => head.extensible && !closed && (choice || optional),
            })?;
            let plain = role == Role::Root || (role == Role::Addition && index > 0);
            require(!choice || (plain && !optional))?;
            added |= role != Role::Root;
            closed |= role == Role::UnknownAdditions;
            self.t.parts.push(part);
        }
        require(if choice { len > 0 } else { closed == head.extensible })?;
        Some(Table { head, parts: Span::new(start, start + len) })
    }

    /// The member at `index`. `name` is that of the one before, and becomes its own.
    fn part(&mut self, index: usize, name: &mut usize) -> Option<Part> {
        let flags = self.r.octet()?;
        let role = [Role::Root, Role::Addition, Role::Group, Role::UnknownAdditions]
            [usize::from(flags & 3)];
        let optional = flags & (flag::OPTIONAL | flag::DEFAULT) != 0;
        let none = Span::default();
        let mut part = Part {
            member: Member {
                tag: Tag::NONE,
                untagged: Untagged::No,
                role,
                optional,
                slot: 0,
                nth: 0,
            },
            place: Use { outer: Tag::NONE, tag: Tag::NONE, node: 0 },
            name: none,
            default: none,
            key: none,
        };
        if role != Role::UnknownAdditions {
            let implied = (flags & flag::NUMBERED != 0).then_some(Tag::context(index as u32));
            part.place = self.tagged_place(implied)?;
        }
        if matches!(role, Role::Root | Role::Addition) {
            *name =
                if flags & flag::NEXT_NAME == 0 { self.r.below(usize::MAX)? } else { *name + 1 };
            part.name = self.names.get(*name).copied().filter(|name| !name.is_empty())?;
            if flags & flag::DEFAULT != 0 {
                part.default = self.constant()?;
            }
        }
        if flags & flag::KEYED != 0 {
            part.key = self.name()?;
        }
        Some(part)
    }

    fn rows(&mut self) -> Option<Body> {
        let (start, extensible) = (self.t.rows.len(), self.r.below(2)? == 1);
        for _ in 0..self.r.count()? {
            let (name, type_name) = (self.name()?, self.name()?);
            let row = Row { name, type_name, key: self.constant()?, place: self.place()? };
            self.t.rows.push(row);
        }
        Some(Body::Open { rows: Span::new(start, self.t.rows.len()), extensible })
    }
}

/// Whether each of `runs` starts and ends with a character of `charset`.
fn are_characters(runs: &[Interval], charset: Charset) -> bool {
    let has = |code: Wide| {
        Interval { lo: Wide::ZERO, hi: Wide::character(char::MAX) }.contains(code)
            && charset.has(code.low() as u32)
    };
    runs.iter().all(|run| has(run.lo) && has(run.hi))
}

fn charset(code: u8) -> Option<Charset> {
    use Charset::*;
    [
        Utf8,
        Numeric,
        Printable,
        Teletex,
        Videotex,
        Ia5,
        Graphic,
        Visible,
        General,
        Universal,
        Bmp,
        OidIri,
        RelativeOidIri,
    ]
    .into_iter()
    .find(|charset| code::of_tag(*charset as u8) == code)
}
