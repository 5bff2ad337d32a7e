//! Writes the blob of a schema. It checks nothing: loading does, as for any other blob.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::blob::{MAGIC, VERSION, Writer, checksum, code, flag};
use super::notes::Note;
pub use super::tables::Use;
use super::{Schema, Value, constant};
use crate::error::Error;
use crate::spec::{Charset, Form, Interval, RealForm, Tag, Wide};

/// Values, sizes or characters. Without intervals, all.
#[derive(Clone, Default, PartialEq)]
pub struct Limit {
    /// Rising, with gaps between them.
    pub root: Vec<Interval>,
    pub extensible: bool,
    /// All that is valid, if the root and its marker say more.
    pub within: Vec<Interval>,
    /// The bounds that OER sees, if the root and its marker say otherwise.
    pub oer: Option<Interval>,
}

/// A type without its tags.
pub enum Draft<'a> {
    Null,
    Boolean,
    Real(RealForm),
    Oid,
    /// An OBJECT IDENTIFIER whose one value has these contents.
    PredefinedOid(Vec<u8>),
    RelativeOid,
    UtcTime,
    GeneralizedTime,
    Any,
    /// A `Rest`.
    Remainder,
    /// `width` and `signed` are those of the Rust integer that a derived type would hold it in,
    /// so that both refuse the same values: 8 to 64, or 0 and `true` for any size.
    Integer {
        width: u8,
        signed: bool,
        range: Limit,
    },
    Enumerated {
        items: Vec<(&'a str, i64)>,
        roots: usize,
        extensible: bool,
    },
    Bits {
        named: bool,
        size: Limit,
    },
    /// With [`Charset::Octets`], an OCTET STRING.
    String {
        charset: Charset,
        size: Limit,
        alphabet: Limit,
    },
    /// An extensible SEQUENCE or SET has one [`Part::Rest`]. A group is not `automatic`.
    Members {
        form: Form,
        automatic: bool,
        extensible: bool,
        parts: Vec<Part<'a>>,
    },
    List {
        set: bool,
        size: Limit,
        element: Use,
    },
    Containing {
        bits: bool,
        size: Limit,
        inner: Use,
    },
    Open {
        rows: Vec<Row<'a>>,
        extensible: bool,
    },
    /// For a use with an explicit tag, what has a second one.
    Wrapped(Use),
}

/// An entry of [`Draft::Members`], in the order written and with its final tags.
pub enum Part<'a> {
    Member {
        name: &'a str,
        place: Use,
        addition: bool,
        optional: bool,
        /// With the defaults of its own components filled in.
        default: Option<Value<'a>>,
        /// The name of the member that holds the key.
        key: Option<&'a str>,
    },
    Group(Use),
    Rest,
}

/// One type that an open type can hold.
pub struct Row<'a> {
    pub name: &'a str,
    pub type_name: &'a str,
    pub key: Value<'a>,
    pub place: Use,
}

#[derive(Default)]
pub struct Builder {
    names: BTreeMap<String, usize>,
    /// The code of each node, and then its body.
    nodes: Vec<Vec<u8>>,
    shared: BTreeMap<Vec<u8>, u32>,
    named: Writer,
    named_count: usize,
    notes: Writer,
}

impl Builder {
    /// A node that [`Self::define`] fills in later, so that a type can refer to itself.
    pub fn reserve(&mut self) -> u32 {
        self.nodes.push(Vec::new());
        self.nodes.len() as u32 - 1
    }

    pub fn define(&mut self, node: u32, draft: &Draft<'_>) {
        self.nodes[node as usize] = self.node(draft);
    }

    /// A new node, or an earlier one that is the same.
    pub fn add(&mut self, draft: &Draft<'_>) -> u32 {
        let (bytes, next) = (self.node(draft), self.nodes.len() as u32);
        let node = *self.shared.entry(bytes.clone()).or_insert(next);
        self.nodes.extend((node == next).then_some(bytes));
        node
    }

    /// Lets [`Schema::get`] find a type.
    pub fn assign(&mut self, module: &str, name: &str, place: Use) {
        let mut w = core::mem::take(&mut self.named);
        self.name(&mut w, module);
        self.name(&mut w, name);
        write_place(&mut w, place);
        self.named = w;
        self.named_count += 1;
    }

    pub(super) fn note(&mut self, note: &Note<'_>) {
        note.write(&mut self.notes);
    }

    pub fn finish(self) -> Result<Schema, Error> {
        let mut w = Writer(MAGIC.to_vec());
        w.octet(VERSION);
        let mut names: Vec<_> = self.names.iter().collect();
        names.sort_by_key(|(_, index)| **index);
        w.count(names.len());
        w.names(names.iter().map(|(name, _)| name.as_str()));
        w.count(self.nodes.len());
        w.0.extend(self.nodes.iter().map(|node| node.first().unwrap_or(&0)));
        w.0.extend(self.nodes.iter().flat_map(|node| node.iter().skip(1)));
        w.count(self.named_count);
        w.0.extend(self.named.0);
        w.0.extend(self.notes.0);
        w.0.extend(checksum(&w.0).to_be_bytes());
        Schema::from_bytes(&w.0)
    }

    fn name(&mut self, w: &mut Writer, name: &str) {
        w.count(self.name_index(name));
    }

    fn name_index(&mut self, name: &str) -> usize {
        let next = self.names.len();
        *self.names.entry(name.into()).or_insert(next)
    }

    fn node(&mut self, draft: &Draft<'_>) -> Vec<u8> {
        let w = &mut Writer::default();
        match draft {
            Draft::Null => w.octet(code::NULL),
            Draft::Boolean => w.octet(code::BOOLEAN),
            Draft::Real(_) => w.octet(code::REAL),
            Draft::Oid => w.octet(code::OID),
            Draft::PredefinedOid(contents) => {
                w.octet(code::PREDEFINED_OID);
                w.octets(contents);
            }
            Draft::RelativeOid => w.octet(code::RELATIVE_OID),
            Draft::UtcTime => w.octet(code::UTC_TIME),
            Draft::GeneralizedTime => w.octet(code::GENERALIZED_TIME),
            Draft::Any => w.octet(code::ANY),
            Draft::Remainder => w.octet(code::REMAINDER),
            Draft::Integer { width, signed, range } => {
                w.0.extend([code::INTEGER, width | u8::from(*signed)]);
                write_limit(w, range);
            }
            Draft::Enumerated { items, roots, extensible } => {
                w.octet(code::ENUMERATED);
                w.count(items.len());
                w.count(*roots);
                w.octet((*extensible).into());
                let mut next = 0;
                for (name, value) in items {
                    self.name(w, name);
                    // No number stands for the one after that of the item before.
                    let value = i128::from(*value);
                    w.bound(if value == next { Wide::MAX } else { Wide::signed(value) });
                    next = value + 1;
                }
            }
            Draft::Bits { named, size } => {
                w.0.extend([code::BITS, (*named).into()]);
                write_limit(w, size);
            }
            Draft::String { charset, size, alphabet } => {
                w.octet(*charset as u8);
                if *charset != Charset::Octets && !charset.is_legacy() {
                    write_limit(w, alphabet);
                }
                write_limit(w, size);
            }
            Draft::Members { form, automatic, extensible, parts } => {
                w.octet(match form {
                    Form::Sequence => code::SEQUENCE,
                    Form::Set => code::SET,
                    Form::Choice | Form::Open => code::CHOICE,
                });
                w.count(parts.len());
                w.octet(u8::from(*automatic) << 1 | u8::from(*extensible));
                let mut previous = 0;
                parts.iter().zip(0..).for_each(|(part, at)| self.part(w, part, at, &mut previous));
            }
            Draft::List { set, size, element } => {
                w.octet(if *set { code::SET_OF } else { code::SEQUENCE_OF });
                write_place(w, *element);
                write_limit(w, size);
            }
            Draft::Containing { bits, size, inner } => {
                w.octet(if *bits { code::BITS_CONTAINING } else { code::OCTETS_CONTAINING });
                write_place(w, *inner);
                write_limit(w, size);
            }
            Draft::Open { rows, extensible } => {
                w.0.extend([code::OPEN, (*extensible).into()]);
                w.count(rows.len());
                for row in rows {
                    self.name(w, row.name);
                    self.name(w, row.type_name);
                    write_constant(w, &row.key);
                    write_place(w, row.place);
                }
            }
            Draft::Wrapped(inner) => {
                w.octet(code::WRAPPED);
                write_place(w, *inner);
            }
        }
        write_detail(w, draft);
        core::mem::take(&mut w.0)
    }

    /// Writes the member at `index`. `previous` is the name of the one before.
    fn part(&mut self, w: &mut Writer, part: &Part<'_>, index: u32, previous: &mut usize) {
        match part {
            Part::Member { name, place, addition, optional, default, key } => {
                let name = self.name_index(name);
                let follows = name == core::mem::replace(previous, name) + 1;
                let outermost = if place.outer.is_none() { place.tag } else { place.outer };
                let numbered = outermost == Tag::context(index);
                w.octet(
                    u8::from(*addition)
                        | (u8::from(*optional) * flag::OPTIONAL)
                        | (u8::from(default.is_some()) * flag::DEFAULT)
                        | (u8::from(key.is_some()) * flag::KEYED)
                        | (u8::from(follows) * flag::NEXT_NAME)
                        | (u8::from(numbered) * flag::NUMBERED),
                );
                write_tags(w, *place, numbered.into());
                if !follows {
                    w.count(name);
                }
                default.iter().for_each(|default| write_constant(w, default));
                key.iter().for_each(|key| self.name(w, key));
            }
            Part::Group(place) => {
                w.octet(2 | flag::OPTIONAL);
                write_place(w, *place);
            }
            Part::Rest => w.octet(3 | flag::OPTIONAL),
        }
    }
}

fn write_place(w: &mut Writer, place: Use) {
    write_tags(w, place, 0);
}

/// The same without the first `implied` tags.
fn write_tags(w: &mut Writer, place: Use, implied: usize) {
    let tags = [place.outer, place.tag];
    w.number(
        tags.iter().fold(place.node.into(), |head, tag| head << 1 | u64::from(!tag.is_none())),
    );
    tags.into_iter().filter(|tag| *tag != Tag::NONE).skip(implied).for_each(|tag| w.tag(tag));
}

fn write_limit(w: &mut Writer, limit: &Limit) {
    write_intervals(w, &limit.root, limit.extensible);
}

fn write_intervals(w: &mut Writer, intervals: &[Interval], extensible: bool) {
    w.count(intervals.len() << 1 | usize::from(extensible));
    for interval in intervals {
        w.bound(interval.lo);
        w.bound(interval.hi);
    }
}

/// Ends the node in `w` with the rare part of its constraints, if it has one.
fn write_detail(w: &mut Writer, draft: &Draft<'_>) {
    let none = &Limit::default();
    let (limit, alphabet, real) = match draft {
        Draft::Real(form) => (none, none, form.code()),
        Draft::String { charset, size, alphabet } => (
            size,
            if *charset == Charset::Octets || charset.is_legacy() { none } else { alphabet },
            0,
        ),
        Draft::Integer { range: limit, .. }
        | Draft::Bits { size: limit, .. }
        | Draft::List { size: limit, .. }
        | Draft::Containing { size: limit, .. } => (limit, none, 0),
        _ => return,
    };
    let lists = [&limit.within, limit.oer.as_slice(), &alphabet.within];
    if real != 0 || lists.iter().any(|list| !list.is_empty()) {
        w.0[0] |= code::DETAILED;
        lists.iter().for_each(|list| write_intervals(w, list, false));
        w.octet(real);
    }
}

fn write_constant(w: &mut Writer, value: &Value<'_>) {
    w.octets(&constant::to_bytes(value));
}
