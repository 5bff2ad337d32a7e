//! One pass over the Rust types, which gives each a node.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::{format, string::String, vec, vec::Vec};
use core::any::{TypeId, type_name};

use super::{Asn1Schema, MemberList};
use crate::dynamic::builder::{Builder, Limit, Node, Use};
use crate::dynamic::names::{self, Names};
use crate::dynamic::notes::Note;
use crate::dynamic::tables::Tables;
use crate::dynamic::time::NO_TIMES;
use crate::dynamic::{Schema, Value};
use crate::error::{Error, ErrorKind};
use crate::spec::{Constraints, Field, Interval, Items, Kind, RustKind, Table, Tag, Wide};
use crate::types::iso::TimeType;
use crate::walk::via::Inferred;
use crate::walk::{Encoding, list};

type Static = &'static Constraints<'static>;
type Definition = fn(&mut Exporter<'_>, Tag, Static) -> Placed;
pub(super) type Listing = fn(&mut MemberList<'_, '_>);

/// A derived type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Identity {
    /// Tells declarations apart, which `path` need not. The type itself may not be `'static`.
    marker: TypeId,
    /// Tells the instances of a generic type apart.
    path: &'static str,
    name: &'static str,
}

impl Identity {
    pub fn of<T: ?Sized, Marker: 'static>(name: &'static str) -> Self {
        Self { marker: TypeId::of::<Marker>(), path: type_name::<T>(), name }
    }

    /// The name, and those of any arguments without their paths and lifetimes.
    fn title(self) -> String {
        let arguments = self.path.rsplit_once('>').and_then(|(path, _)| path.split_once('<'));
        let words = arguments.map_or("", |(_, arguments)| arguments).split(['<', '>', ',', ';']);
        let bare = words.filter_map(|word| word.rsplit([':', ' ']).next());
        let kept = bare.filter(|word| !word.starts_with('\''));
        kept.fold(self.name.into(), |title: String, word| title + &names::capitalised(word))
    }
}

/// A use of a type, and the named type that it is written as.
#[derive(Clone, Copy)]
pub struct Placed {
    pub(super) place: Use,
    pub(super) named: Option<u32>,
    /// The type's UNIVERSAL tag, by which value notation calls one without a name.
    pub(super) own: Tag,
}

impl Placed {
    pub(super) fn new(node: u32, own: Tag, tag: Tag) -> Self {
        Self { place: Use { outer: Tag::NONE, tag, node }, named: None, own }
    }
}

/// A node that is referred to and not yet defined. Waiting is what lets a type hold itself.
struct Job {
    node: u32,
    owner: &'static str,
    key: Static,
    work: Work,
}

enum Work {
    Members(&'static Table, Listing),
    Container(Static, fn(&mut Exporter<'_>, Static) -> Placed),
}

pub struct Exporter<'e> {
    module: &'e str,
    /// What the pass before made, with the same nodes.
    pub(super) earlier: Option<&'e Tables>,
    pub(super) builder: Builder,
    names: Names,
    pub(super) titles: Vec<String>,
    known: BTreeMap<Identity, Placed>,
    /// Open types, by the string type of their key as well.
    open: BTreeMap<(Identity, u8), u32>,
    jobs: VecDeque<Job>,
    /// The type in hand, for errors.
    owner: &'static str,
    /// The constraints of the key of any open type in the member in hand.
    pub(super) key: Static,
    error: Option<Error>,
    /// The first error about a default. It counts once a pass changes nothing, since the rows of
    /// an open type in the default may be missing until then.
    default_error: Option<Error>,
}

impl<'e> Exporter<'e> {
    pub(super) fn new(module: &'e str, earlier: Option<&'e Tables>) -> Self {
        Self {
            module,
            earlier,
            builder: Builder::default(),
            names: Names::default(),
            titles: Vec::new(),
            known: BTreeMap::new(),
            open: BTreeMap::new(),
            jobs: VecDeque::new(),
            owner: "",
            key: Constraints::NONE,
            error: None,
            default_error: None,
        }
    }

    pub(super) fn finish(self) -> Result<Schema, Error> {
        let text = "the types are beyond the interpreter, which takes 16384 items in a type, \
            names of 255 characters and 32 levels of untagged CHOICE";
        if let Some(error) = self.error {
            return Err(error);
        }
        let schema = self.builder.finish().map_err(|error| {
            if error.says(NO_TIMES) { error } else { Error::whole(ErrorKind::Overflow, text) }
        })?;
        let is_settled = self.earlier.is_some_and(|earlier| earlier.blob == schema.0.blob);
        self.default_error.filter(|_| is_settled).map_or(Ok(schema), Err)
    }

    /// Like [`Self::refuse`], for a default that a later pass may be able to read.
    pub(super) fn refuse_default(&mut self, name: &str, mut error: Error) {
        error.prepend(format!("{}.{name}", self.owner).as_bytes(), true);
        self.default_error.get_or_insert(error);
    }

    /// Keeps the first error, which is about the member `name` of the type in hand.
    pub(super) fn refuse(&mut self, name: &str, mut error: Error) {
        error.prepend(format!("{}.{name}", self.owner).as_bytes(), true);
        self.error.get_or_insert(error);
    }

    pub(super) fn check_identifiers<'n>(&mut self, all: impl Iterator<Item = &'n str>) {
        let mut seen = alloc::collections::BTreeSet::new();
        for name in all {
            if !names::is_identifier(name) {
                let text = "an ASN.1 identifier is a small letter, then ASCII letters, digits and \
                    single hyphens: give one with `name = \"..\"`";
                self.refuse(name, Error::whole(ErrorKind::Malformed, text));
            } else if !seen.insert(name) {
                let text = "two members have this identifier: give one a `name = \"..\"`";
                self.refuse(name, Error::whole(ErrorKind::Duplicate, text));
            }
        }
    }

    pub(super) fn catch_up(&mut self) {
        while let Some(Job { node, owner, key, work }) = self.jobs.pop_front() {
            (self.owner, self.key) = (owner, key);
            match work {
                Work::Members(table, list) => _ = MemberList::define(self, node, table, None, list),
                Work::Container(c, element) => {
                    let (inner, size) = (element(self, c), limit(c));
                    self.note_reference(node, 0, inner);
                    let written = match c.kind {
                        Kind::SequenceOf | Kind::SetOf => {
                            Node::list(c.kind == Kind::SetOf, &size, inner.place)
                        }
                        _ => Node::containing(c.kind == Kind::Bits, &size, inner.place),
                    };
                    let named = inner.named.map(|named| &*self.titles[named as usize]);
                    let item = Some(c.xml_item.get()).filter(|name| !name.is_empty()).or(named);
                    let written = self.builder.holding(written, item);
                    self.builder.define(node, written);
                }
            }
        }
    }

    fn postpone(&mut self, work: Work) -> u32 {
        let node = self.builder.reserve();
        self.jobs.push_back(Job { node, owner: self.owner, key: self.key, work });
        node
    }

    pub(super) fn note_reference(&mut self, node: u32, slot: usize, to: Placed) {
        if let Some(named) = to.named {
            self.builder.note(&Note::Refers { node, slot: slot as u32, named });
        }
    }

    pub(super) fn field<T: Asn1Schema + ?Sized>(&mut self, field: Field<'static>) -> Placed {
        self.check_tag::<T>(field.tag);
        let inner = T::__describe(self, field.tag, field.constraints);
        self.wrap(field.outer, inner)
    }

    fn check_tag<T: Asn1Schema + ?Sized>(&mut self, tag: Tag) {
        let holds_elements = T::__SHAPE.constructed && T::__SHAPE.rust_kind != RustKind::Containing;
        self.check_spelling(tag, holds_elements || T::__WRAPS.is_some());
    }

    /// A schema has classes and numbers, from which BER must arrive at the same octets.
    pub(super) fn check_spelling(&mut self, tag: Tag, constructed: bool) {
        if tag.is_long() || tag.form().is_some_and(|form| form != constructed) {
            let text = "ASN.1 has no tag that BER writes as these `octets(..)`";
            self.refuse(&format!("{tag}"), Error::whole(ErrorKind::Malformed, text));
        }
    }

    /// The definition of a type that is a name for `T`.
    pub fn like<T: Asn1Schema + ?Sized>(&mut self, _: Inferred<T>, tag: Tag, c: Static) -> Placed {
        T::__describe(self, tag, c)
    }

    /// Puts an explicit tag, if `outer` is one, around `inner`.
    pub(super) fn wrap(&mut self, outer: Tag, mut inner: Placed) -> Placed {
        if outer.is_none() {
            return inner;
        }
        self.check_spelling(outer, true);
        if !inner.place.outer.is_none() {
            let node = self.builder.add(Node::wrapped(inner.place));
            (inner.place.tag, inner.place.node) = (Tag::NONE, node);
        }
        inner.place.outer = outer;
        inner
    }

    /// A use of the derived type `T`, which `define` defines.
    pub fn named<T: Asn1Schema + ?Sized>(
        &mut self,
        id: Identity,
        tag: Tag,
        c: Static,
        define: Definition,
    ) -> Placed {
        let own = T::__SHAPE.field;
        self.check_tag::<T>(own.tag);
        let define = |x: &mut Self, tag, c| match T::__WRAPS {
            Some(inner) => {
                let inner = define(x, inner, c);
                x.wrap(tag, inner)
            }
            None => define(x, tag, c),
        };
        // Another constraint makes another type, which is written out where it is used.
        if !is_same(c, own.constraints) {
            return define(self, tag, c);
        }
        let mut placed = match self.known.get(&id) {
            Some(placed) => *placed,
            None => self.assign(id, &|x| define(x, own.tag, own.constraints)),
        };
        *if placed.place.outer.is_none() {
            &mut placed.place.tag
        } else {
            &mut placed.place.outer
        } = tag;
        placed
    }

    fn assign(&mut self, id: Identity, define: &dyn Fn(&mut Self) -> Placed) -> Placed {
        let outer = core::mem::replace(&mut self.owner, id.name);
        let mut placed = define(self);
        self.owner = outer;
        let (named, title) = (self.titles.len() as u32, self.names.claim(&id.title()));
        if let Some(base) = placed.named.replace(named) {
            self.builder.note(&Note::Derives { named, base });
        }
        self.builder.assign(self.module, &title, placed.place);
        self.titles.push(title);
        self.known.insert(id, placed);
        placed
    }

    /// A SEQUENCE, SET or CHOICE.
    pub fn members(&mut self, tag: Tag, table: &'static Table, list: Listing) -> Placed {
        Placed::new(self.postpone(Work::Members(table, list)), table.head.form.tag(), tag)
    }

    pub fn open(&mut self, id: Identity, table: &'static Table, list: Listing) -> Placed {
        let key = (id, self.key.charset as u8);
        let node = self.open.get(&key).copied().unwrap_or_else(|| {
            let outer = core::mem::replace(&mut self.owner, id.name);
            let node = self.postpone(Work::Members(table, list));
            self.owner = outer;
            self.builder.note(&Note::Title { node, name: &names::capitalised(&id.title()) });
            node
        });
        self.open.insert(key, node);
        Placed::new(node, Tag::NONE, Tag::NONE)
    }

    /// A list of `T`, or a string that contains one, as `c` says.
    pub(super) fn container<T: Asn1Schema>(&mut self, tag: Tag, c: Static) -> Placed {
        let element = |x: &mut Exporter<'_>, c| x.field::<T>(list::element::<Encoding, T>(c));
        Placed::new(
            self.postpone(Work::Container(c, element)),
            c.universal_tag().unwrap_or(Tag::NONE),
            tag,
        )
    }

    pub fn enumerated(&mut self, tag: Tag, items: Items<'static>) -> Placed {
        let names = items.identifiers.split_terminator(' ');
        self.check_identifiers(names.clone());
        let all: Vec<_> =
            names.enumerate().map(|(index, name)| (name, items.value(index))).collect();
        let written = self.builder.enumerated(&all, items.roots.into(), items.extensible);
        self.single(written, Tag::ENUMERATED, tag)
    }

    /// A type that holds no other. Where `c` does not say which, its `own` tag does.
    pub fn leaf(&mut self, own: Tag, tag: Tag, c: Static) -> Placed {
        let own = c.universal_tag().unwrap_or(own);
        let written = match (c.kind, own) {
            (Kind::Integer, _) => {
                let is_word = c.width <= 64 && (c.signed || c.bounds.lo.is_finite());
                let (width, signed) = if is_word { (c.width, c.signed) } else { (0, true) };
                Node::integer(width, signed, &limit(c))
            }
            (Kind::Bits, _) => Node::bits(c.named_bits, &limit(c)),
            (Kind::Octets | Kind::Text, _) => Node::string(c.charset, &limit(c), &alphabet(c)),
            (_, Tag::REAL) => Node::real(c.detail().real),
            (_, Tag::OID) if c.detail.is_some() => Node::predefined_oid(c.detail().predefined),
            _ => match TimeType::with_tag(own.number()) {
                Some(ty) => Node::time(ty, c.settings()),
                None => Node::plain(own),
            },
        };
        self.single(written, own, tag)
    }

    /// A node that no other type shares, so that it can have labels.
    fn single(&mut self, written: Node, own: Tag, tag: Tag) -> Placed {
        let node = self.builder.reserve();
        self.builder.define(node, written);
        Placed::new(node, own, tag)
    }

    /// An INTEGER with named numbers, or a BIT STRING with named bits.
    pub fn labelled(&mut self, tag: Tag, c: Static, labels: &[(&str, Wide)]) -> Placed {
        let placed = self.leaf(Tag::INTEGER, tag, c);
        self.check_identifiers(labels.iter().map(|(name, _)| *name));
        for (name, number) in labels {
            if let number @ Value::Integer(_) = super::literal::integer(*number) {
                self.builder.note(&Note::Label { node: placed.place.node, name, number });
            }
        }
        placed
    }
}

/// Whether a use leaves alone all that it could narrow.
fn is_same(a: &Constraints<'_>, b: &Constraints<'_>) -> bool {
    let said = |c: &Constraints<'_>| (limit(c), alphabet(c), c.detail().real.code(), c.settings());
    core::ptr::eq(a, b) || said(a) == said(b)
}

/// The values or sizes that `c` admits.
fn limit(c: &Constraints<'_>) -> Limit {
    let clipped = |pieces: &[Interval], bounds: Interval| -> Vec<_> {
        let pieces = pieces.iter().map(|piece| piece.intersect(bounds));
        pieces.filter(|piece| !piece.is_empty()).collect()
    };
    let detail = c.detail();
    let root =
        if detail.union.is_empty() { vec![c.bounds] } else { clipped(detail.union, c.bounds) };
    let within = clipped(detail.within, c.limits());
    Limit {
        within: if within == root && !c.extensible { Vec::new() } else { within },
        root,
        extensible: c.extensible,
        oer: c.oer_differs.then(|| detail.oer.intersect(c.all())),
    }
}

fn alphabet(c: &Constraints<'_>) -> Limit {
    let within = c.detail().characters.into();
    Limit { root: c.alphabet.into(), extensible: c.alphabet_extensible, within, oer: None }
}
