//! Types that hold other types.

use alloc::{format, string::String, vec::Vec};

use super::braces::braces;
use super::leaves::constant;
use super::objects::Columns;
use super::printer::Printer;
use super::site::{Line, MAX_DEPTH, Site};
use super::tagged::{Tagged, Tagging};
use super::{constraints, embedded};
use crate::dynamic::Value;
use crate::dynamic::names::capitalised;
use crate::dynamic::tables::{Body, Table, Use};
use crate::spec::{Form, Kind, Role, Tag, Untagged};

impl<'s> Printer<'s> {
    pub(super) fn written_type(&mut self, ty: &Tagged, site: Site<'_>) -> String {
        let (tagging, text) = self.split(ty, site);
        tagging.text() + &text
    }

    /// The tags to write, and the type to write after them.
    pub(super) fn split<'t>(&mut self, ty: &'t Tagged, site: Site<'_>) -> (Tagging<'t>, String) {
        let bare = Tagged::bare(self.t, ty.node);
        // Under an implicit tag a `Rest` is sent as a string is.
        if matches!(self.t.nodes[ty.node as usize].body, Body::Remainder)
            && ty.tags.last() != Some(&Tag::NONE)
        {
            return (ty.over(&bare).unwrap_or_default(), "OCTET STRING".into());
        }
        let named = self.reference(ty, site).or_else(|| {
            let is_due = match self.t.nodes[ty.node as usize].body {
                Body::Sequence(_) | Body::Choice(_) => {
                    !self.written.insert(ty.node) || site.depth >= MAX_DEPTH
                }
                Body::Enumerated(_) => site.depth >= MAX_DEPTH,
                Body::Open { rows, .. } if self.t.keyless_rows(rows).is_empty() => false,
                Body::List(_) | Body::Containing(_) | Body::Open { .. }
                    if site.depth > MAX_DEPTH + 2 =>
                {
                    self.written.insert(ty.node);
                    true
                }
                _ => false,
            };
            (is_due && site.defines.is_none()).then(|| self.name(site.wish, bare.clone()))
        });
        match named.map(|index| &self.references[index]) {
            Some(named) => (ty.over(&named.ty).unwrap_or_default(), named.name.clone()),
            None => (ty.over(&bare).unwrap_or_default(), self.spelt_out(ty.node, site)),
        }
    }

    fn spelt_out(&mut self, index: u32, site: Site<'_>) -> String {
        let node = &self.t.nodes[index as usize];
        let size = constraints::of(self.t.constraints(node, &mut None));
        if let Some(embedded) = embedded::predefined(self.t, index) {
            return embedded;
        }
        match (&node.body, node.constraints.kind) {
            (Body::Sequence(table) | Body::Choice(table), _) => self.table(index, table, site),
            (Body::List(element), kind) => {
                let word = if kind == Kind::SetOf { "SET" } else { "SEQUENCE" };
                // X.680 26.9: XER calls each element by the list's identifier.
                let item = Some(self.t.name(node.item))
                    .filter(|name| crate::dynamic::names::is_identifier(name));
                let item = item.map_or_else(String::new, |name| format!("{name} "));
                format!("{word}{size} OF {item}{}", self.element((index, 0), *element, site))
            }
            (Body::Containing(inner), kind) => {
                let word = if kind == Kind::Bits { "BIT" } else { "OCTET" };
                format!(
                    "{word} STRING{size} (CONTAINING {})",
                    self.element((index, 0), *inner, site)
                )
            }
            (Body::Open { .. }, _) if site.open.is_some() => site.open.unwrap_or_default().into(),
            (Body::Open { rows, .. }, _) => match self.t.keyless_rows(*rows) {
                [] => self.leaf(index, site.level),
                all => {
                    let types = all
                        .iter()
                        .zip(0..)
                        .map(|(row, slot)| self.element((index, slot), row.place, site));
                    format!("TYPE-IDENTIFIER.&Type ({})", Vec::from_iter(types).join(" | "))
                }
            },
            _ => self.leaf(index, site.level),
        }
    }

    fn element(&mut self, slot: (u32, usize), place: Use, site: Site<'_>) -> String {
        let (wish, hint) = (format!("{:.60}Item", site.wish), self.notes.refers.get(&slot));
        let site =
            Site { wish: &wish, depth: site.depth + 1, defines: None, hint: hint.copied(), ..site };
        self.written_type(&Tagged::new(self.t, place), site)
    }

    /// The members of `node`, or of a group.
    fn lines(&self, node: u32) -> Vec<Line<'s>> {
        let (Body::Sequence(table) | Body::Choice(table)) = &self.t.nodes[node as usize].body
        else {
            return Vec::new();
        };
        let parts = self.t.view(table).parts.iter().enumerate();
        parts.map(|(slot, part)| Line { part, node, slot }).collect()
    }

    fn table(&mut self, node: u32, table: &Table, site: Site<'_>) -> String {
        let (head, lines) = (table.head, self.lines(node));
        if matches!(&lines[..], [only] if only.part.member.untagged == Untagged::Remainder) {
            return "SEQUENCE {}".into();
        }
        let mut list = List { automatic: self.automatic && head.automatic, has_tag: false, site };
        let columns = self.columns(&lines, site);
        let width = self.width(&lines);
        let (mut items, mut is_root) = (Vec::new(), true);
        for line in &lines {
            let role = line.part.member.role;
            if core::mem::replace(&mut is_root, role == Role::Root) != is_root {
                items.push("...".into());
            }
            match role {
                Role::UnknownAdditions | Role::Phantom => {}
                Role::Group => items.push(self.group(line.part.place.node, &mut list)),
                _ => items.push(self.member(line, width, &columns, &mut list)),
            }
        }
        if head.form == Form::Choice && head.extensible && head.additions == 0 {
            items.push("...".into());
        }
        // X.680 25.3: a tag in the root turns automatic tagging off.
        if head.roots + head.additions > 0 && !list.has_tag {
            self.automatic_suits = Some(self.automatic_suits.unwrap_or(true) && head.automatic);
        }
        let word = match head.form {
            Form::Sequence => "SEQUENCE",
            Form::Set => "SET",
            Form::Choice | Form::Open => "CHOICE",
        };
        format!("{word} {}", braces(&items, site.level, false))
    }

    /// The column at which the types start.
    fn width(&self, lines: &[Line<'_>]) -> usize {
        let lengths = lines.iter().map(|line| self.t.name(line.part.name).len());
        lengths.filter(|len| *len <= 32).max().unwrap_or(0)
    }

    fn group(&mut self, node: u32, list: &mut List<'_>) -> String {
        let site = Site { level: list.site.level + 1, ..list.site };
        let (mut inner, lines) = (List { site, ..*list }, self.lines(node));
        let (columns, width) = (self.columns(&lines, site), self.width(&lines));
        let items: Vec<_> =
            lines.iter().map(|line| self.member(line, width, &columns, &mut inner)).collect();
        let text = braces(&items, site.level, false);
        format!("[[{}]]", text.get(1..text.len() - 1).unwrap_or_default())
    }

    fn member(
        &mut self,
        line: &Line<'s>,
        width: usize,
        columns: &Columns<'s>,
        list: &mut List<'_>,
    ) -> String {
        let (t, part, outer) = (self.t, line.part, list.site);
        let (name, ty) = (t.name(part.name), Tagged::new(t, part.place));
        let wish = format!("{:.60}{}", outer.wish, capitalised(name));
        let site = Site {
            level: outer.level + 1,
            hint: self.notes.refers.get(&(line.node, line.slot)).copied(),
            open: columns.open.get(name).map(String::as_str),
            ..Site::new(&wish, outer.depth + 1)
        };
        let (tagging, mut text) = match columns.keys.get(name) {
            Some((base, text)) => (ty.over(base).unwrap_or_default(), text.clone()),
            None => self.split(&ty, site),
        };
        if !list.automatic {
            list.has_tag |= part.member.role == Role::Root && !tagging.is_empty();
            text.insert_str(0, &tagging.text());
        } else if !tagging.is_automatic() {
            self.automatic_suits = Some(false);
        }
        let default = match (t.constant(part.default), &t.node(t.unwrapped(&part.place)).body) {
            (Some(Value::List(each)), Body::Open { .. }) => {
                each.into_iter().find(|it| *it != Value::Null)
            }
            (default, _) => default,
        };
        if let Some(value) = default.filter(has_notation) {
            let mut labels = self.notes.labels.get(&ty.node).into_iter().flatten();
            let label = labels.find(|(_, number)| *number == value);
            let form = t.constraints(&t.nodes[ty.node as usize], &mut None).detail().real;
            text += " DEFAULT ";
            text += &label.map_or_else(|| constant(&value, form), |(label, _)| (*label).into());
        } else if part.member.optional {
            text += " OPTIONAL";
        }
        format!("{name:width$}  {text}")
    }
}

/// Whether it is free of `Any`, whose type is not known.
fn has_notation(value: &Value<'_>) -> bool {
    match value {
        Value::Any(_) => false,
        Value::Sequence(all) => all.iter().all(|(_, value)| has_notation(value)),
        Value::List(all) => all.iter().all(has_notation),
        Value::Choice(_, it) | Value::Open(_, it) | Value::Containing(it) => has_notation(it),
        _ => true,
    }
}

/// What the members of one type have in common.
#[derive(Clone, Copy)]
struct List<'a> {
    /// Whether their tags are left out.
    automatic: bool,
    /// Whether one in the root has been written with a tag.
    has_tag: bool,
    site: Site<'a>,
}
