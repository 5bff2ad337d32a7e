//! `new`, `Default` and `From`, which spare a user the members that have only one likely value.

use super::Writer;
use super::items::is_option;
use crate::model::{ComponentList, Member, Presence, Type, TypeId};

/// Whether `new` takes the member.
pub(super) fn is_required(member: &Member) -> bool {
    member.presence == Presence::Required && !is_option(member)
}

impl Writer<'_> {
    /// `Self { .. }` with the values that `given` has for the members by their index. The others
    /// are absent, or have their DEFAULT.
    pub(super) fn literal_of(
        &mut self,
        id: TypeId,
        all: &ComponentList,
        given: &dyn Fn(usize) -> Option<String>,
    ) -> String {
        let mut fields = Vec::new();
        for (index, member) in all.members.iter().enumerate() {
            let name = &self.names.parts[id.0][index];
            let value = given(index).or_else(|| self.default_value(id, index, member));
            let value = value.unwrap_or_else(|| self.import("core::option::Option", "None"));
            fields.push(if value == *name { value } else { format!("{name}: {value}") });
        }
        fields.extend(self.hidden_fields(id, all));
        format!("Self {{ {} }}", fields.join(", "))
    }

    /// The fields of a struct that are no members, with nothing in them.
    pub(super) fn hidden_fields(&mut self, id: TypeId, all: &ComponentList) -> Vec<String> {
        let unknown = all.insertion_point.map(|_| {
            format!("{}: {}::new()", self.names.unknowns[id.0], self.runtime("UnknownAdditions"))
        });
        let rest = all.keeps_rest.then(|| format!("rest: {}::empty()", self.runtime("Rest")));
        unknown.into_iter().chain(rest).collect()
    }

    /// The method `new` of a struct that has anything to leave out. It adds any `Default`.
    pub(super) fn constructor(&mut self, id: TypeId, all: &ComponentList) -> Option<String> {
        let required =
            Vec::from_iter(all.members.iter().enumerate().filter(|it| is_required(it.1)));
        if all.keeps_rest
            || (required.len() == all.members.len().max(1) && all.insertion_point.is_none())
        {
            return None;
        }
        let names = &self.names.parts[id.0];
        let parameter = |&(index, member): &(usize, &Member)| {
            format!("{}: {}", names[index], self.part_type(id, index, &member.ty))
        };
        let parameters = Vec::from_iter(required.iter().map(parameter)).join(", ");
        let body = self.literal_of(id, all, &|index| {
            is_required(&all.members[index]).then(|| names[index].clone())
        });
        let is_derived =
            self.style.derives.iter().any(|path| path.rsplit("::").next() == Some("Default"));
        if required.is_empty() && !is_derived {
            let default = self.import("core::default", "Default");
            self.implement(id, &default, "#[inline] fn default() -> Self { Self::new() }");
        }
        Some(format!("#[inline] pub fn new({parameters}) -> Self {{ {body} }}"))
    }

    /// `From`, both ways, for a named type and the `inner` type that it wraps.
    pub(super) fn conversions(&mut self, id: TypeId, inner: &Type) {
        let (from, inner, lifetime) =
            (self.import("core::convert", "From"), self.rust_type(inner), self.lifetime(id));
        let name = format!("{}{lifetime}", self.names.types[id.0]);
        self.implement(
            id,
            &format!("{from}<{inner}>"),
            &format!("#[inline] fn from(value: {inner}) -> Self {{ Self(value) }}"),
        );
        self.items.push(format!(
            "impl{lifetime} {from}<{name}> for {inner} {{ #[inline] fn from(value: {name}) -> Self {{ value.0 }} }}"
        ));
    }

    pub(super) fn implement(&mut self, id: TypeId, name: &str, items: &str) {
        let (ty, lifetime) = (&self.names.types[id.0], self.lifetime(id));
        self.items.push(format!("impl{lifetime} {name} for {ty}{lifetime} {{ {items} }}"));
    }
}
