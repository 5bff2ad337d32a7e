//! The ways to the keys of open types, in the derive's words.

use super::items::{is_alias, is_option, is_unit};
use super::{Writer, names};
use crate::model::{KeyPath, Kind, Member, Model, Origin, Type, TypeId};

/// How many keys `ty` must be given.
fn key_count(model: &Model, ty: &Type) -> usize {
    let Some(id) = ty.innermost() else { return 0 };
    let outer = |member: &Member| {
        member.defined_by.iter().filter(|it| model.key_places(id, it).is_none()).count()
    };
    match &model[id].ty.kind {
        Kind::Table(table) => table.key.kind.members().map_or(1, |all| all.members.len()),
        kind if kind.members().is_some() => {
            model.members_of(id).iter().map(outer).max().unwrap_or(0)
        }
        _ if model[id].origin == Origin::Inline => key_count(model, &model[id].ty),
        _ => 0,
    }
}

fn defined_by(keys: &[String]) -> Option<String> {
    match keys {
        [] => None,
        [only] => Some(format!("defined_by = {only}")),
        all => Some(format!("defined_by = ({})", all.join(", "))),
    }
}

/// The attribute of a named type that passes keys on to `ty`.
pub(super) fn passed_on(model: &Model, ty: &Type) -> Option<String> {
    defined_by(&vec!["super".to_owned(); key_count(model, ty)])
}

fn accessor(member: &Member) -> String {
    names::snake(&format!("as-{}", member.name))
}

impl Writer<'_> {
    pub(super) fn defined_by(&self, owner: TypeId, member: &Member) -> Option<String> {
        let spelt = |path| self.key_path(owner, path).unwrap_or_else(|| "super".to_owned());
        defined_by(&Vec::from_iter(member.defined_by.iter().map(spelt)))
    }

    fn key_path(&self, owner: TypeId, path: &KeyPath) -> Option<String> {
        let (model, places) = (self.model, self.model.key_places(owner, path)?);
        let mut steps = Vec::new();
        for (number, &(id, index)) in places.iter().enumerate() {
            let member = &model.members_of(id)[index];
            steps.push(match &model[id].ty.kind {
                Kind::Choice(_) => format!("{}()?", accessor(member)),
                _ => {
                    self.names.parts[id.0][index].clone() + if is_option(member) { "?" } else { "" }
                }
            });
            // The key itself is only wrapped if it has two tags.
            let is_key = number + 1 == places.len();
            let named = model.layers(&member.ty).filter_map(Type::reference).map(|id| &model[id]);
            let named = named.filter(|it| !is_alias(&it.ty) && it.ty.kind.members().is_none());
            let wrappers = named.take_while(|it| {
                !is_key || (it.span == member.span && it.origin == Origin::Inline)
            });
            steps.extend(wrappers.map(|_| "0".to_owned()));
        }
        Some(steps.join("."))
    }

    /// The methods that give the alternatives of `id` through which a path to a key leads.
    pub(super) fn accessors(&mut self, id: TypeId) -> Vec<String> {
        let mut methods = Vec::new();
        for (index, member) in self.model.members_of(id).iter().enumerate() {
            if self.on_key_paths.contains(&(id, index)) {
                let (ty, variant) = (self.rust_type(&member.ty), &self.names.parts[id.0][index]);
                let (pattern, value) =
                    if is_unit(&member.ty) { ("", "&()") } else { ("(it)", "it") };
                let [option, some, none] = self.option();
                methods.push(format!(
                    "#[inline] pub fn {}(&self) -> {option}<&{ty}> {{ #[allow(unreachable_patterns)] \
                     match self {{ Self::{variant}{pattern} => {some}({value}), _ => {none} }} }}",
                    accessor(member)
                ));
            }
        }
        methods
    }
}
