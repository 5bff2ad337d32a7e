//! From the model to the tables of the interpreter.

mod conditions;
mod defaults;
mod values;
mod visits;

use std::collections::HashMap;

use asn1_core::__private::builder::{Builder, Entries, Limit, Node, OUTER, Use};
use asn1_core::__private::{Charset, Form, Interval, RealForm, Tag, Wide};
use asn1_core::Oid;
use asn1_core::dynamic::{Schema, Value};

use crate::derived;
use crate::diagnostic::Error;
use crate::model::{
    self, Check, ComponentList, Constraint, Constraints, KeyPath, Kind, Member, Model, Number,
    Origin, Presence, Ranges, Role, StringKind, Type,
};

impl Model {
    /// The tables from which the interpreter of `asn1-core` encodes and decodes these types.
    pub fn to_schema(&self) -> Result<Schema, Error> {
        let assigned = self.definitions.iter().filter(|each| each.origin == Origin::Assigned);
        self.lowered(assigned.map(|each| (&*self.modules[each.module].name, &*each.name, &each.ty)))
    }

    /// The tables for `types`, each with its module and its name.
    pub(crate) fn lowered<'m>(
        &'m self,
        types: impl IntoIterator<Item = (&'m str, &'m str, &'m Type)>,
    ) -> Result<Schema, Error> {
        let mut lowering = Lowering {
            model: self,
            builder: Builder::default(),
            nodes: HashMap::new(),
            waiting: Vec::new(),
        };
        for (module, name, ty) in types {
            let place = lowering.place(ty);
            lowering.builder.assign(module, name, place);
        }
        while let Some((node, ty)) = lowering.waiting.pop() {
            let written = lowering.composite(ty)?;
            lowering.builder.define(node, written);
        }
        lowering.builder.finish().map_err(|_| {
            Error::plain(
                "the schema is beyond the interpreter, which takes 4096 members or 16384 items in a \
                 type, names of 255 characters, 32 levels of untagged CHOICE and sizes of 64 bits"
                    .to_owned(),
            )
        })
    }
}

struct Lowering<'m> {
    model: &'m Model,
    builder: Builder,
    /// The nodes made for each kind that holds other types or has checks, by the constraints of its uses.
    nodes: HashMap<(*const Kind, Constraints, Vec<&'m Check>), u32>,
    /// Nodes that are referred to and not yet defined.
    waiting: Vec<(u32, &'m Type)>,
}

impl<'m> Lowering<'m> {
    fn place(&mut self, ty: &'m Type) -> Use {
        let own = self.model.base(ty).universal_tag().map(Tag::universal);
        let mut place = Use { outer: Tag::NONE, tag: Tag::NONE, node: self.node(ty) };
        for written in self.model.tags(ty).into_iter().rev() {
            let tag = Tag::new(written.class as u8, written.number);
            if !written.explicit {
                place.tag = if Some(tag) == own { Tag::NONE } else { tag };
            } else if place.outer.is_none() {
                place.outer = tag;
            } else {
                let node = self.builder.add(Node::wrapped(place));
                place = Use { outer: tag, tag: Tag::NONE, node };
            }
        }
        place
    }

    fn node(&mut self, ty: &'m Type) -> u32 {
        let (model, checks) = (self.model, self.model.checks(ty));
        let leaf = match self.leaf(ty) {
            Some(leaf) if checks.is_empty() => return self.builder.add(leaf),
            leaf => leaf,
        };
        let identity = (std::ptr::from_ref(model.base(ty)), model.constraints(ty), checks.clone());
        if let Some(&node) = self.nodes.get(&identity) {
            return node;
        }
        let node = self.builder.reserve();
        self.nodes.insert(identity, node);
        match leaf {
            Some(leaf) => self.builder.define(node, leaf),
            None => self.waiting.push((node, ty)),
        }
        let lowered =
            checks.iter().filter_map(|it| Some((&*it.text, self.condition(&it.condition, ty)?)));
        let lowered = Vec::from_iter(lowered);
        if !checks.is_empty() {
            self.builder.checks(node, &lowered);
        }
        node
    }

    /// A type that holds no other.
    fn leaf(&mut self, ty: &'m Type) -> Option<Node> {
        let constraints = self.model.constraints(ty);
        let (size, alphabet) =
            (limit(&constraints.size, &Ranges::sizes()), alphabet(&constraints.alphabet));
        Some(match self.model.base(ty) {
            Kind::Real => Node::real(match constraints.real_form() {
                None => RealForm::Plain,
                Some(model::RealForm::Binary32) => RealForm::Binary32,
                Some(model::RealForm::Binary64) => RealForm::Binary64,
                Some(model::RealForm::Decimal) => RealForm::DECIMAL,
            }),
            Kind::Oid => {
                match constraints.predefined.and_then(|arcs| <Oid>::from_arcs(arcs).ok()) {
                    Some(only) => Node::predefined_oid(only.as_bytes()),
                    None => Node::plain(Tag::OID),
                }
            }
            Kind::Null => Node::plain(Tag::NULL),
            Kind::Boolean => Node::plain(Tag::BOOLEAN),
            Kind::RelativeOid => Node::plain(Tag::RELATIVE_OID),
            Kind::UtcTime => Node::plain(Tag::UTC_TIME),
            Kind::GeneralizedTime => Node::plain(Tag::GENERALIZED_TIME),
            Kind::Time(ty) => Node::time(*ty, constraints.settings.unwrap_or_default()),
            Kind::Any => Node::plain(Tag::NONE),
            Kind::Integer(_) => {
                let held = self.model.layers(ty).last().zip(constraints.value.as_ref());
                let word = held.and_then(|(base, range)| derived::word(base, range));
                let (width, signed) = word.unwrap_or((0, true));
                Node::integer(width, signed, &limit(&constraints.value, &Ranges::all()))
            }
            Kind::Enumerated(all) => {
                let items: Vec<_> =
                    all.items().map(|item| (item.name.as_str(), item.number as i64)).collect();
                self.builder.enumerated(&items, all.root.len(), all.additions.is_some())
            }
            Kind::BitString(names) => Node::bits(!names.is_empty(), &size),
            Kind::OctetString => Node::string(Charset::Octets, &size, &alphabet),
            Kind::String(kind) => Node::string(charset(*kind), &size, &alphabet),
            _ => return None,
        })
    }

    /// A type that holds others.
    fn composite(&mut self, ty: &'m Type) -> Result<Node, Error> {
        let (model, size) = (self.model, limit(&self.model.constraints(ty).size, &Ranges::sizes()));
        Ok(match model.base(ty) {
            Kind::Sequence(all) => self.members(ty, Form::Sequence, all)?,
            Kind::Set(all) => self.members(ty, Form::Set, all)?,
            Kind::Choice(all) => self.members(ty, Form::Choice, all)?,
            Kind::List { set, element } => {
                let list = Node::list(*set, &size, self.place(element));
                self.builder.holding(list, model.xml_reference(element))
            }
            Kind::Containing { bits, inner } => {
                let string = Node::containing(*bits, &size, self.place(inner));
                self.builder.holding(string, model.xml_reference(inner))
            }
            Kind::Table(table) => {
                let places: Vec<_> = table.rows.iter().map(|row| self.place(&row.ty)).collect();
                let mut rows = Entries::default();
                for (row, place) in table.rows.iter().zip(places) {
                    let key = match table.is_keyless() {
                        true => Value::Sequence(Vec::new()),
                        false => model.interpreted(&row.key, &table.key)?,
                    };
                    self.builder.row(&mut rows, &row.name, model.type_name(&row.ty), &key, place);
                }
                Node::open(table.extensible, rows)
            }
            _ => unreachable!("`leaf` takes every other kind"),
        })
    }

    fn members(&mut self, ty: &Type, form: Form, all: &'m ComponentList) -> Result<Node, Error> {
        let (model, mut entries) = (self.model, Entries::default());
        // Placed first, so that no item's name comes between those of the members.
        let places: Vec<_> = all.members.iter().map(|member| self.place(&member.ty)).collect();
        let unknown = all.insertion_point.filter(|_| form != Form::Choice);
        for (index, (member, place)) in all.members.iter().zip(places).enumerate() {
            if unknown == Some(index) {
                entries.unknown_additions();
            }
            let key = key_paths(model, all, member);
            if member.role == Role::Group {
                self.builder.group(&mut entries, place, key.as_deref());
                continue;
            }
            let addition = member.role == Role::Addition;
            // An older sender leaves out any addition.
            let optional =
                form != Form::Choice && (addition || member.presence != Presence::Required);
            let default = match &member.presence {
                Presence::Default(value) => Some(model.interpreted(value, &member.ty)?),
                _ => keyed_default(model, member)?,
            };
            let (flags, key) = ((addition, optional), key.as_deref());
            self.builder.member(&mut entries, &member.name, place, flags, default.as_ref(), key);
        }
        if unknown == Some(all.members.len()) {
            entries.unknown_additions();
        }
        if all.keeps_rest {
            let node = self.builder.add(Node::remainder());
            let place = Use { outer: Tag::NONE, tag: Tag::NONE, node };
            self.builder.member(&mut entries, "rest", place, (false, false), None, None);
        }
        let is_group = matches!(ty.kind, Kind::Reference(id) if model[id].origin == Origin::Group);
        let automatic = !is_group && derived::derive_can_tag(model, all);
        Ok(Node::members(form, automatic, all.insertion_point.is_some(), entries))
    }
}

/// The DEFAULT of an open type: one value for all the rows with its label, or else a list of that
/// for each row, with NULL for none.
fn keyed_default<'m>(model: &'m Model, member: &'m Member) -> Result<Option<Value<'m>>, Error> {
    let (Some(first), Kind::Table(table)) = (member.keyed_defaults.first(), model.base(&member.ty))
    else {
        return Ok(None);
    };
    let first = model.interpreted(first, &member.ty)?;
    let (mut all, mut is_uniform) = (Vec::new(), true);
    for row in &table.rows {
        let is_own =
            |it: &&model::Value| matches!(it, model::Value::Open(key, _) if **key == row.key);
        let own = member.keyed_defaults.iter().find(is_own);
        let own = own.map(|it| model.interpreted(it, &member.ty)).transpose()?;
        let has_label = matches!(first, Value::Open(label, _) if label == model.label(table, row));
        is_uniform &= own.as_ref() == has_label.then_some(&first);
        all.push(own.unwrap_or(Value::Null));
    }
    Ok(Some(if is_uniform { first } else { Value::List(all) }))
}

/// Where the keys of `member` are, in the words of the interpreter.
fn key_paths(model: &Model, all: &ComponentList, member: &Member) -> Option<String> {
    let is_own =
        |path: &KeyPath| path.up == 0 && model.flattened(all).any(|it| it.name == path.names[0]);
    let spelt = |path: &KeyPath| if is_own(path) { path.names.join(".") } else { OUTER.to_owned() };
    (!member.defined_by.is_empty())
        .then(|| Vec::from_iter(member.defined_by.iter().map(spelt)).join(","))
}

/// The values or sizes that `constraint` leaves of `all`.
fn limit(constraint: &Option<Constraint>, all: &Ranges) -> Limit {
    let Some(constraint) = constraint else { return Limit::default() };
    Limit {
        root: intervals(&constraint.root),
        extensible: constraint.extensible,
        within: constraint.within(all).map(intervals).unwrap_or_default(),
        oer: constraint.oer(all).and_then(|bounds| intervals(&bounds).pop()),
    }
}

fn alphabet(constraint: &Option<Constraint>) -> Limit {
    let (seen, within) = constraint.as_ref().map(Constraint::characters).unwrap_or_default();
    let (root, extensible) =
        seen.map(|(root, marked)| (intervals(root), marked)).unwrap_or_default();
    Limit { root, extensible, within: within.map(intervals).unwrap_or_default(), oer: None }
}

fn intervals(set: &Ranges) -> Vec<Interval> {
    let bound = |number| match number {
        Number::Min => Wide::MIN,
        Number::Max => Wide::MAX,
        Number::Negative(number) => Wide::signed(number),
        Number::Natural(number) => Wide::unsigned(number),
    };
    set.intervals().iter().map(|&(lo, hi)| Interval { lo: bound(lo), hi: bound(hi) }).collect()
}

fn charset(kind: StringKind) -> Charset {
    match kind {
        StringKind::Utf8 => Charset::Utf8,
        StringKind::Ia5 => Charset::Ia5,
        StringKind::Printable => Charset::Printable,
        StringKind::Numeric => Charset::Numeric,
        StringKind::Visible => Charset::Visible,
        StringKind::Bmp => Charset::Bmp,
        StringKind::OidIri => Charset::OidIri,
        StringKind::RelativeOidIri => Charset::RelativeOidIri,
        StringKind::Universal => Charset::Universal,
        StringKind::Teletex => Charset::Teletex,
        StringKind::Videotex => Charset::Videotex,
        StringKind::Graphic => Charset::Graphic,
        StringKind::General => Charset::General,
    }
}
