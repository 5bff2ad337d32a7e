//! Writes the blob of a schema. It checks nothing: loading does, as for any other blob.

use alloc::{collections::BTreeMap, string::String, vec::Vec};

use super::blob::{MAGIC, VERSION, Writer, checksum, code, flag};
pub use super::condition::{Condition, MAX_DEPTH as MAX_CONDITION_DEPTH};
pub use super::keys::{FIELDS, OUTER};
use super::notes::Note;
pub use super::tables::Use;
use super::{Schema, Value, constant};
use crate::error::Error;
use crate::spec::{Charset, Form, Interval, RealForm, Tag, Wide};
use crate::types::iso::{Settings, TimeType};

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

/// A type without its tags, as the blob has it: its code, and then its body.
pub struct Node(Writer);

impl Node {
    fn new(head: &[u8]) -> Self {
        Self(Writer(head.into()))
    }

    /// The type that its UNIVERSAL tag says all about; without one, an open type with no table.
    pub fn plain(own: Tag) -> Self {
        Self::new(&[match own {
            Tag::NULL => code::NULL,
            Tag::BOOLEAN => code::BOOLEAN,
            Tag::OID => code::OID,
            Tag::RELATIVE_OID => code::RELATIVE_OID,
            Tag::UTC_TIME => code::UTC_TIME,
            Tag::GENERALIZED_TIME => code::GENERALIZED_TIME,
            _ => code::ANY,
        }])
    }

    /// Only a TIME has `settings` of its own.
    pub fn time(ty: TimeType, settings: Settings) -> Self {
        let mut node = Self::new(&[code::of_tag(ty as u8)]);
        if ty == TimeType::Time {
            node.0.number(settings.0);
        }
        node
    }

    /// A `Rest`.
    pub fn remainder() -> Self {
        Self::new(&[code::REMAINDER])
    }

    pub fn real(form: RealForm) -> Self {
        Self::new(&[code::REAL]).detail([&[]; 3], form.code())
    }

    /// An OBJECT IDENTIFIER whose one value has these contents.
    pub fn predefined_oid(contents: &[u8]) -> Self {
        let mut node = Self::new(&[code::PREDEFINED_OID]);
        node.0.octets(contents);
        node
    }

    /// `width` and `signed` are those of the Rust integer that a derived type would hold it in,
    /// so that both refuse the same values: 8 to 64, or 0 and `true` for any size.
    pub fn integer(width: u8, signed: bool, range: &Limit) -> Self {
        Self::new(&[code::INTEGER, width | u8::from(signed)]).limit(range, &[])
    }

    pub fn bits(named: bool, size: &Limit) -> Self {
        Self::new(&[code::BITS, named.into()]).limit(size, &[])
    }

    /// With [`Charset::Octets`], an OCTET STRING.
    pub fn string(charset: Charset, size: &Limit, alphabet: &Limit) -> Self {
        let mut node = Self::new(&[code::of_tag(charset as u8)]);
        if charset == Charset::Octets || charset.is_legacy() {
            return node.limit(size, &[]);
        }
        write_intervals(&mut node.0, &alphabet.root, alphabet.extensible);
        node.limit(size, &alphabet.within)
    }

    pub fn list(set: bool, size: &Limit, element: Use) -> Self {
        Self::around(if set { code::SET_OF } else { code::SEQUENCE_OF }, element).limit(size, &[])
    }

    pub fn containing(bits: bool, size: &Limit, inner: Use) -> Self {
        let code = if bits { code::BITS_CONTAINING } else { code::OCTETS_CONTAINING };
        Self::around(code, inner).limit(size, &[])
    }

    /// For a use with an explicit tag, what has a second one.
    pub fn wrapped(inner: Use) -> Self {
        Self::around(code::WRAPPED, inner)
    }

    /// An extensible SEQUENCE or SET has one [`Entries::rest`]. A group is not `automatic`.
    pub fn members(form: Form, automatic: bool, extensible: bool, members: Entries) -> Self {
        let Self(mut w) = Self::new(&[match form {
            Form::Sequence => code::SEQUENCE,
            Form::Set => code::SET,
            Form::Choice | Form::Open => code::CHOICE,
        }]);
        w.count(members.count);
        w.octet(u8::from(automatic) << 1 | u8::from(extensible));
        w.0.extend(members.written.0);
        Self(w)
    }

    pub fn open(extensible: bool, rows: Entries) -> Self {
        let Self(mut w) = Self::new(&[code::OPEN, extensible.into()]);
        w.count(rows.count);
        w.0.extend(rows.written.0);
        Self(w)
    }

    fn around(code: u8, inner: Use) -> Self {
        let mut node = Self::new(&[code]);
        write_place(&mut node.0, inner);
        node
    }

    /// Ends the node with its values or sizes, and any `characters` that are only checked.
    fn limit(mut self, limit: &Limit, characters: &[Interval]) -> Self {
        write_intervals(&mut self.0, &limit.root, limit.extensible);
        self.detail([&limit.within, limit.oer.as_slice(), characters], 0)
    }

    /// Ends the node with the rare part of its constraints, if it has one.
    fn detail(self, lists: [&[Interval]; 3], real: u8) -> Self {
        let Self(mut w) = self;
        if real != 0 || lists.iter().any(|list| !list.is_empty()) {
            w.0[0] |= code::DETAILED;
            lists.iter().for_each(|list| write_intervals(&mut w, list, false));
            w.octet(real);
        }
        Self(w)
    }
}

/// The members or rows of a node so far, in the order written and with their final tags.
#[derive(Default)]
pub struct Entries {
    written: Writer,
    pub(super) count: usize,
    /// The name of the last member.
    previous: usize,
}

impl Entries {
    fn begin(&mut self) -> &mut Writer {
        self.count += 1;
        &mut self.written
    }

    /// The place of unknown additions.
    pub fn unknown_additions(&mut self) {
        self.begin().octet(3 | flag::OPTIONAL);
    }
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

    pub fn define(&mut self, index: u32, node: Node) {
        self.nodes[index as usize] = node.0.0;
    }

    /// A new node, or an earlier one that is the same.
    pub fn add(&mut self, node: Node) -> u32 {
        let (bytes, next) = (node.0.0, self.nodes.len() as u32);
        let node = *self.shared.entry(bytes.clone()).or_insert(next);
        self.nodes.extend((node == next).then_some(bytes));
        node
    }

    /// Has the values of `node`, which no other type shares, meet each condition or fail with its text.
    pub fn checks(&mut self, node: u32, checks: &[(&str, Condition)]) {
        let (mut all, Node(mut w)) = (Writer::default(), Node::new(&[code::CHECKS]));
        for (text, condition) in checks {
            all.octets(text.as_bytes());
            all.octets(&condition.0);
        }
        w.number(node.into());
        w.octets(&all.0);
        self.nodes.push(w.0);
    }

    /// That a value is kept encoded, and decodes as the one row of the open type `node`.
    pub fn decodes(&mut self, node: u32) -> Condition {
        self.add(Node::new(&[code::TRIALS]));
        Condition::decodes(node)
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

    /// A list or a `CONTAINING`, with what XER calls the type inside it if that is not built in.
    pub fn holding(&mut self, mut node: Node, item: Option<&str>) -> Node {
        if let Some(item) = item {
            let mut name = Writer::default();
            self.name(&mut name, item);
            node.0.0[0] |= code::NAMED;
            node.0.0.splice(1..1, name.0);
        }
        node
    }

    /// The first `roots` of the `items` come before any marker.
    pub fn enumerated(&mut self, items: &[(&str, i64)], roots: usize, extensible: bool) -> Node {
        let Node(mut w) = Node::new(&[code::ENUMERATED]);
        w.count(items.len());
        w.count(roots);
        w.octet(extensible.into());
        let mut next = 0;
        for (name, value) in items {
            self.name(&mut w, name);
            // No number stands for the one after that of the item before.
            let value = i128::from(*value);
            w.bound(if value == next { Wide::MAX } else { Wide::signed(value) });
            next = value + 1;
        }
        Node(w)
    }

    /// Adds to `members`. A `default` has those of its own components filled in, and `key` says
    /// where the key is, as in `id`, `alg.id` or `^,id`.
    pub fn member(
        &mut self,
        members: &mut Entries,
        name: &str,
        place: Use,
        (addition, optional): (bool, bool),
        default: Option<&Value<'_>>,
        key: Option<&str>,
    ) {
        let name = self.name_index(name);
        let follows = name == core::mem::replace(&mut members.previous, name) + 1;
        let outermost = if place.outer.is_none() { place.tag } else { place.outer };
        let numbered = outermost == Tag::context(members.count as u32);
        let w = members.begin();
        w.octet(
            u8::from(addition)
                | (u8::from(optional) * flag::OPTIONAL)
                | (u8::from(default.is_some()) * flag::DEFAULT)
                | (u8::from(key.is_some()) * flag::KEYED)
                | (u8::from(follows) * flag::NEXT_NAME)
                | (u8::from(numbered) * flag::NUMBERED),
        );
        write_tags(w, place, numbered.into());
        if !follows {
            w.count(name);
        }
        default.iter().for_each(|default| write_constant(w, default));
        key.iter().for_each(|key| self.name(w, key));
    }

    /// Adds an extension group to `members`.
    pub fn group(&mut self, members: &mut Entries, place: Use, key: Option<&str>) {
        let w = members.begin();
        w.octet(2 | flag::OPTIONAL | (u8::from(key.is_some()) * flag::KEYED));
        write_place(w, place);
        key.iter().for_each(|key| self.name(w, key));
    }

    /// Adds to `rows` one type that an open type can hold.
    pub fn row(
        &mut self,
        rows: &mut Entries,
        name: &str,
        type_name: &str,
        key: &Value<'_>,
        place: Use,
    ) {
        let w = rows.begin();
        self.name(w, name);
        self.name(w, type_name);
        write_constant(w, key);
        write_place(w, place);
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

fn write_intervals(w: &mut Writer, intervals: &[Interval], extensible: bool) {
    w.count(intervals.len() << 1 | usize::from(extensible));
    for interval in intervals {
        w.bound(interval.lo);
        w.bound(interval.hi);
    }
}

fn write_constant(w: &mut Writer, value: &Value<'_>) {
    w.octets(&constant::to_bytes(value));
}
