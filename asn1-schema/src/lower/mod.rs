//! From the model to the tables of the interpreter.

mod values;
mod visits;

use std::collections::HashMap;

use asn1_core::__private::builder::{Builder, Draft, Limit, Part, Row, Use};
use asn1_core::__private::{Charset, Form, Interval, RealForm, Tag, Wide};
use asn1_core::Oid;
use asn1_core::dynamic::Schema;

use crate::derived;
use crate::diagnostic::Error;
use crate::model::{
    self, Constraint, Constraints, Kind, Members, Model, Number, Origin, Presence, Ranges, Role,
    StringKind, Type,
};

impl Model {
    /// The tables from which the interpreter of `asn1-core` encodes and decodes these types.
    pub fn to_schema(&self) -> Result<Schema, Error> {
        let mut lowering = Lowering {
            model: self,
            builder: Builder::default(),
            nodes: HashMap::new(),
            waiting: Vec::new(),
        };
        for definition in self.definitions.iter().filter(|each| each.origin == Origin::Assigned) {
            let place = lowering.place(&definition.ty);
            lowering.builder.assign(&self.modules[definition.module].name, &definition.name, place);
        }
        while let Some((node, ty)) = lowering.waiting.pop() {
            let draft = lowering.draft(ty)?;
            lowering.builder.define(node, &draft);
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
    /// The nodes made for each kind that holds other types, by the constraints of its uses.
    nodes: HashMap<*const Kind, Vec<(Constraints, u32)>>,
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
                let node = self.builder.add(&Draft::Wrapped(place));
                place = Use { outer: tag, tag: Tag::NONE, node };
            }
        }
        place
    }

    fn node(&mut self, ty: &'m Type) -> u32 {
        if let Some(leaf) = self.leaf(ty) {
            return self.builder.add(&leaf);
        }
        let constraints = self.model.constraints(ty);
        let known = self.nodes.entry(self.model.base(ty)).or_default();
        if let Some((_, node)) = known.iter().find(|(other, _)| *other == constraints) {
            return *node;
        }
        let node = self.builder.reserve();
        known.push((constraints, node));
        self.waiting.push((node, ty));
        node
    }

    /// A type that holds no other.
    fn leaf(&self, ty: &'m Type) -> Option<Draft<'m>> {
        let constraints = self.model.constraints(ty);
        let (size, alphabet) =
            (limit(&constraints.size, &Ranges::sizes()), alphabet(&constraints.alphabet));
        Some(match self.model.base(ty) {
            Kind::Null => Draft::Null,
            Kind::Boolean => Draft::Boolean,
            Kind::Real => Draft::Real(match constraints.real_form() {
                None => RealForm::Plain,
                Some(model::RealForm::Binary32) => RealForm::Binary32,
                Some(model::RealForm::Binary64) => RealForm::Binary64,
                Some(model::RealForm::Decimal) => RealForm::DECIMAL,
            }),
            Kind::Oid => {
                match constraints.predefined.and_then(|arcs| <Oid>::from_arcs(arcs).ok()) {
                    Some(only) => Draft::PredefinedOid(only.as_bytes().into()),
                    None => Draft::Oid,
                }
            }
            Kind::RelativeOid => Draft::RelativeOid,
            Kind::UtcTime => Draft::UtcTime,
            Kind::GeneralizedTime => Draft::GeneralizedTime,
            Kind::Any => Draft::Any,
            Kind::Integer(_) => {
                let word = self.model.layers(ty).last().and_then(derived::word);
                let (width, signed) = word.unwrap_or((0, true));
                Draft::Integer { width, signed, range: limit(&constraints.value, &Ranges::all()) }
            }
            Kind::Enumerated(all) => Draft::Enumerated {
                items: all.items().map(|item| (item.name.as_str(), item.number as i64)).collect(),
                roots: all.root.len(),
                extensible: all.additions.is_some(),
            },
            Kind::BitString(names) => Draft::Bits { named: !names.is_empty(), size },
            Kind::OctetString => Draft::String { charset: Charset::Octets, size, alphabet },
            Kind::String(kind) => Draft::String { charset: charset(*kind), size, alphabet },
            _ => return None,
        })
    }

    fn draft(&mut self, ty: &'m Type) -> Result<Draft<'m>, Error> {
        let (model, size) = (self.model, limit(&self.model.constraints(ty).size, &Ranges::sizes()));
        Ok(match model.base(ty) {
            Kind::Sequence(all) => self.members(ty, Form::Sequence, all)?,
            Kind::Set(all) => self.members(ty, Form::Set, all)?,
            Kind::Choice(all) => self.members(ty, Form::Choice, all)?,
            Kind::List { set, element } => {
                Draft::List { set: *set, size, element: self.place(element) }
            }
            Kind::Containing { bits, inner } => {
                Draft::Containing { bits: *bits, size, inner: self.place(inner) }
            }
            Kind::Table(table) => {
                let row = |row: &'m model::Row| {
                    Ok(Row {
                        name: &row.name,
                        type_name: model.type_name(&row.ty),
                        key: model.interpreted(&row.key, &table.key)?,
                        place: self.place(&row.ty),
                    })
                };
                let rows = table.rows.iter().map(row).collect::<Result<_, Error>>()?;
                Draft::Open { rows, extensible: table.extensible }
            }
            _ => unreachable!("`leaf` takes every other kind"),
        })
    }

    fn members(&mut self, ty: &Type, form: Form, all: &'m Members) -> Result<Draft<'m>, Error> {
        let model = self.model;
        let mut parts = Vec::new();
        for member in &all.members {
            let place = self.place(&member.ty);
            let addition = member.role == Role::Addition;
            parts.push(match &member.presence {
                _ if member.role == Role::Group => Part::Group(place),
                presence => Part::Member {
                    name: &member.name,
                    place,
                    addition,
                    // An older sender leaves out any addition.
                    optional: form != Form::Choice && (addition || *presence != Presence::Required),
                    default: match presence {
                        Presence::Default(value) => Some(model.interpreted(value, &member.ty)?),
                        _ => None,
                    },
                    key: member.defined_by.as_deref(),
                },
            });
        }
        if let Some(index) = all.insertion_point.filter(|_| form != Form::Choice) {
            parts.insert(index, Part::Rest);
        }
        if all.keeps_rest {
            let node = self.builder.add(&Draft::Remainder);
            parts.push(Part::Member {
                name: "rest",
                place: Use { outer: Tag::NONE, tag: Tag::NONE, node },
                addition: false,
                optional: false,
                default: None,
                key: None,
            });
        }
        let is_group = matches!(ty.kind, Kind::Reference(id) if model[id].origin == Origin::Group);
        let automatic = !is_group && derived::derive_can_tag(model, all);
        Ok(Draft::Members { form, automatic, extensible: all.insertion_point.is_some(), parts })
    }
}

impl Model {
    /// What value notation calls `ty` in front of a value of an open type.
    pub fn type_name<'m>(&'m self, ty: &'m Type) -> &'m str {
        match ty.kind {
            Kind::Reference(id) if self[id].origin == Origin::Assigned => &self[id].name,
            _ => match self.base(ty) {
                Kind::List { set: false, .. } => "SEQUENCE OF",
                Kind::List { set: true, .. } => "SET OF",
                Kind::Choice(_) => "CHOICE",
                kind => kind
                    .universal_tag()
                    .and_then(|number| Tag::universal(number).universal_name())
                    .unwrap_or("ANY"),
            },
        }
    }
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
        StringKind::Universal => Charset::Universal,
        StringKind::Teletex => Charset::Teletex,
        StringKind::Videotex => Charset::Videotex,
        StringKind::Graphic => Charset::Graphic,
        StringKind::General => Charset::General,
    }
}
