//! What can only be decided once every type is known.

use std::collections::HashMap;

use crate::model::{ComponentList, Kind, Member, Model, Origin, Presence, Role, Tag, Type};
use crate::source::Span;
use crate::syntax::Fault;

/// Gives the places of the open types that cannot be enums, and why.
pub(super) fn finish(
    model: &mut Model,
    implicit: &[(Span, Kind)],
) -> Result<Vec<(Span, &'static str)>, Vec<Fault>> {
    let mut faults = super::aliases::check_and_shorten(model);
    if faults.is_empty() {
        faults = endless_values(model);
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    for (span, _) in implicit.iter().filter(|(_, kind)| model.is_untagged(kind)) {
        faults.push(Fault::new(
            *span,
            "IMPLICIT cannot go on an untagged CHOICE or open type; leave it out or write EXPLICIT",
        ));
    }
    faults.extend(super::defaults::runaway(model));
    force_explicit_tags(model);
    note_subtype_bounds(model);
    for definition in
        model.definitions.iter().filter(|definition| definition.origin != Origin::Group)
    {
        if let Some(members) = definition.ty.kind.members() {
            faults.extend(clashing_tags(
                model,
                members,
                matches!(definition.ty.kind, Kind::Sequence(_)),
            ));
        }
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    let encoded = [model.recursive_unions(), model.link_keys()].concat();
    model.lift_key_checks();
    model.lift_relations();
    model.plain_unknown_contents();
    model.bind_typed_values();
    model.note_untyped_constants();
    Ok(encoded)
}

/// Whether `ty` has a value that ends, given which definitions are known to have one.
fn ends(ty: &Type, known: &[bool]) -> bool {
    match &ty.kind {
        Kind::Reference(id) => known[id.0],
        Kind::Sequence(all) | Kind::Set(all) => all.members.iter().all(|member| {
            member.role != Role::Root
                || member.presence == Presence::Optional
                || ends(&member.ty, known)
        }),
        Kind::Choice(all) => all.members.iter().any(|member| ends(&member.ty, known)),
        Kind::List { element, .. } => {
            ty.constraints.size.as_ref().is_none_or(|size| size.admits(0)) || ends(element, known)
        }
        Kind::Containing { inner, .. } => ends(inner, known),
        Kind::Table(table) => table.extensible || table.rows.iter().any(|row| ends(&row.ty, known)),
        _ => true,
    }
}

fn endless_values(model: &Model) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut known = vec![false; model.definitions.len()];
    for cycle in model.cycles() {
        let mut open = cycle;
        loop {
            let before = open.len();
            open.retain(|id| {
                known[id.0] = ends(&model[*id].ty, &known);
                !known[id.0]
            });
            if open.len() == before {
                break;
            }
        }
        if let Some(&first) = open.iter().min() {
            let name = &model[first].name;
            faults.push(Fault::new(
                model[first].span,
                format!(
                    "`{name}` is defined in terms of itself: each of its values would hold another"
                ),
            ));
        }
        // The types that use these are not at fault.
        open.iter().for_each(|id| known[id.0] = true);
    }
    faults
}

/// X.680 31.2.7: whatever the module's default, a tag on an untagged CHOICE or open type is explicit.
fn force_explicit_tags(model: &mut Model) {
    let untagged: Vec<_> = model.ids().map(|id| model.is_untagged(&Kind::Reference(id))).collect();
    let mut make_explicit = |ty: &mut Type| {
        let wraps = match ty.kind {
            Kind::Reference(id) => untagged[id.0],
            _ => ty.kind.universal_tag().is_none(),
        };
        if let Some(innermost) = ty.tags.last_mut() {
            innermost.explicit |= wraps;
        }
    };
    model.types_mut().for_each(|ty| ty.visit_mut(&mut make_explicit));
}

/// Tells each INTEGER of the bounds that its subtypes need room for, since in Rust they wrap it.
fn note_subtype_bounds(model: &mut Model) {
    let mut found = Vec::new();
    let constants = model.constants.iter().map(|constant| &constant.ty);
    for whole in model.definitions.iter().map(|definition| &definition.ty).chain(constants) {
        whole.visit(&mut |ty| {
            let Some(range) = &ty.constraints.value else { return };
            for bound in range.wide_bounds() {
                let ids = model.layers(ty).filter_map(Type::reference);
                found.extend(ids.last().map(|base| (base, bound)));
            }
        });
    }
    for (base, bound) in found {
        model.definitions[base.0].ty.subtype_bounds.push(bound);
    }
}

/// X.680 25.6, 27.3, 29.3. In a SEQUENCE only a run of members that may be absent, and the one
/// after it, need distinct tags.
fn clashing_tags(model: &Model, members: &ComponentList, in_order: bool) -> Option<Fault> {
    let mut candidates = HashMap::<Option<_>, &Member>::new();
    for outer in &members.members {
        let group = model.base(&outer.ty).members().filter(|_| outer.role == Role::Group);
        let mut before_group = None;
        for member in group.map_or(std::slice::from_ref(outer), |group| &group.members) {
            let tags: Vec<Option<Tag>> = model
                .first_tags(&member.ty)
                .map_or(vec![None], |tags| tags.into_iter().map(Some).collect());
            if !in_order && tags == [None] {
                let message =
                    format!("`{}` can have any tag, so it needs one of its own", member.name);
                return Some(Fault::new(member.span, message));
            }
            let identity = |tag: &Option<Tag>| tag.map(|tag| (tag.class, tag.number));
            for tag in &tags {
                let same = candidates.get(&identity(tag)).or(candidates.get(&None));
                if let Some(other) = same.or_else(|| {
                    candidates.values().filter(|_| tag.is_none()).min_by_key(|other| other.span)
                }) {
                    let how = tag.map_or("the same tag".to_owned(), |tag| format!("the tag {tag}"));
                    let message = format!(
                        "`{}` and `{}` can both start with {how}, so a decoder cannot tell them apart: \
                         give one a tag, or the module `AUTOMATIC TAGS` if its senders number the members",
                        other.name, member.name
                    );
                    return Some(Fault::new(member.span, message));
                }
            }
            candidates.extend(tags.iter().map(|tag| (identity(tag), member)));
            if in_order && member.role == Role::Root && member.presence == Presence::Required {
                let ended = std::mem::take(&mut candidates);
                if group.is_some() {
                    before_group.get_or_insert(ended);
                }
            }
        }
        // The group may be absent as a whole.
        candidates.extend(before_group.into_iter().flatten());
    }
    None
}
