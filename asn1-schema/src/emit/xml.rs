//! The names of XER that the derive could not tell from the Rust types.

use super::items::is_alias;
use crate::model::{Kind, Model, Origin, Type};

/// Changes each type that XER names: the elements of lists, and what is in a string or a row.
fn each_named(model: &mut Model, change: fn(&Model, &Type, XmlContext) -> Option<String>) {
    for index in 0..model.definitions.len() {
        let mut holds_any = false;
        model.definitions[index].ty.visit(&mut |ty| {
            holds_any |=
                matches!(ty.kind, Kind::List { .. } | Kind::Containing { .. } | Kind::Table(_));
        });
        if !holds_any {
            continue;
        }
        let mut whole = model.definitions[index].ty.clone();
        let rename = |ty: &mut Type, place| ty.xml_name = change(model, ty, place);
        whole.visit_mut(&mut |ty| match &mut ty.kind {
            Kind::List { element, .. } => rename(element, XmlContext::List),
            Kind::Containing { inner, .. } => rename(inner, XmlContext::String),
            Kind::Table(table) => {
                table.rows.iter_mut().for_each(|row| rename(&mut row.ty, XmlContext::Row))
            }
            _ => {}
        });
        model.definitions[index].ty = whole;
    }
}

#[derive(Clone, Copy, PartialEq)]
enum XmlContext {
    List,
    String,
    Row,
}

/// Notes every name, before types are moved into definitions of their own.
pub(super) fn note_names(model: &mut Model) {
    each_named(model, |model, ty, place| {
        let reference = match ty.reference() {
            Some(id) if place == XmlContext::Row && model[id].origin == Origin::Assigned => {
                Some(&*model[id].name)
            }
            _ if place == XmlContext::Row => None,
            _ => model.xml_reference(ty),
        };
        Some(reference.map_or_else(|| model.xml_built_in(ty), str::to_owned))
    });
}

/// Drops the names that the derive arrives at by itself, or that XER does not write.
pub(super) fn drop_implied_names(model: &mut Model) {
    each_named(model, |model, ty, place| {
        let name = ty.xml_name.as_deref()?;
        let base = model.base(ty);
        let is_unwritten = match place {
            XmlContext::List => {
                matches!(base, Kind::Boolean | Kind::Enumerated(_) | Kind::Choice(_))
                    && name.starts_with(char::is_uppercase)
            }
            XmlContext::String | XmlContext::Row => matches!(base, Kind::Any | Kind::Table(_)),
        };
        let mut definitions = model.layers(ty).filter_map(Type::reference).map(|id| &model[id]);
        let is_implied = match definitions.find(|definition| !is_alias(&definition.ty)) {
            Some(own) if !matches!(own.ty.kind, Kind::Table(_)) => {
                own.origin == Origin::Assigned && own.name == name
            }
            _ => model.xml_built_in(ty) == name,
        };
        (!is_unwritten && !is_implied).then(|| name.to_owned())
    });
}
