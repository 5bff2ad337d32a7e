//! The checks of table constraints that involve two members, and so belong to a type that has both.

use std::collections::HashSet;

use super::{Check, Condition, Kind, Member, Model, Note, Origin, Presence, Role, Source, Type};

/// `check` of the member `name`, as a check of a type around it.
fn moved(name: &str, check: &Check, condition: Condition) -> Check {
    Check { condition, text: format!("`{name}`: {}", check.text), source: Source::Subtype }
}

impl Model {
    /// Moves the check of each table on a value to the type that has its outermost key.
    pub(crate) fn lift_relations(&mut self) {
        let mut farthest = None;
        for definition in &self.definitions {
            definition.ty.visit(&mut |ty| {
                for check in &ty.checks {
                    if let Source::Relation(up) = check.source {
                        farthest = farthest.max(Some(up));
                    }
                }
            });
        }
        let (Some(farthest), mut lifted) = (farthest, HashSet::new()) else { return };
        for owner in self.ids() {
            if self[owner].origin != Origin::Group {
                let found = self.relations(&self[owner].ty, 0, farthest);
                let checks = found.iter().map(|(name, it)| moved(name, it, it.condition.clone()));
                let checks = Vec::from_iter(checks);
                lifted.extend(found.into_iter().map(|(_, check)| check.clone()));
                self.definitions[owner.0].ty.checks.extend(checks);
            }
        }
        for definition in &mut self.definitions {
            let span = definition.span;
            definition.ty.visit_mut(&mut |ty| {
                let left = ty.checks.extract_if(.., |it| matches!(it.source, Source::Relation(_)));
                if left.filter(|check| !lifted.contains(check)).count() > 0 {
                    let text = "a table constraint is not tied to its key, which is outside a `CONTAINING` or an open type";
                    ty.notes.push(Note { span, text: text.to_owned() });
                }
            });
        }
    }

    /// The checks in the members of `ty` that belong `up` types further out, with those members' names.
    fn relations<'m>(
        &'m self,
        ty: &'m Type,
        up: usize,
        farthest: usize,
    ) -> Vec<(&'m str, &'m Check)> {
        let mut found = Vec::new();
        let members = ty.kind.members().filter(|_| up <= farthest);
        for Member { name, ty, .. } in members.into_iter().flat_map(|all| self.flattened(all)) {
            let in_place = std::iter::successors(Some(ty), |ty| match &ty.kind {
                Kind::List { element, .. } => Some(&**element),
                &Kind::Reference(id) if self[id].origin == Origin::Inline => Some(&self[id].ty),
                _ => None,
            });
            for ty in in_place {
                let own = ty.checks.iter().filter(|it| it.source == Source::Relation(up));
                found.extend(own.map(|check| (&**name, check)));
                found.extend(self.relations(ty, up + 1, farthest));
            }
        }
        found
    }

    /// Moves the check of a key's column to the type that has the key and its open type.
    ///
    /// An open type checks its own key, and has its own error and its own way to admit that fault.
    /// So the key's column is checked only where the open type is absent.
    pub(crate) fn lift_key_checks(&mut self) {
        for owner in self.ids() {
            let Some(all) =
                self[owner].ty.kind.members().filter(|_| self[owner].origin != Origin::Group)
            else {
                continue;
            };
            let (mut lifted, mut changed) = (Vec::new(), Vec::new());
            for member in self.flattened(all).filter(|member| !member.ty.checks.is_empty()) {
                let open = self.flattened(all).find(|open| {
                    let table = open.ty.innermost().and_then(|id| self.table(id));
                    open.sibling_key() == Some(&member.name)
                        && table.is_some_and(|it| !it.extensible)
                });
                let mut kept = member.clone();
                kept.ty.checks.retain(|check| {
                    let condition = match (check.source, open) {
                        (Source::Column, Some(open)) => {
                            let is_list = matches!(open.ty.kind, Kind::List { .. });
                            let is_sent = open.presence == Presence::Required
                                && all
                                    .members
                                    .iter()
                                    .any(|it| it.name == open.name && it.role == Role::Root);
                            if is_sent && !is_list {
                                return false;
                            }
                            let has_value = if is_list {
                                Condition::Nth(0, Condition::TRUE.into())
                            } else {
                                Condition::TRUE
                            };
                            Condition::any([
                                Condition::has(&open.name, has_value),
                                Condition::component(&member.name, check.condition.clone()),
                            ])
                        }
                        _ => return true,
                    };
                    lifted.push(moved(&member.name, check, condition));
                    false
                });
                changed.extend(
                    self.places(owner, &member.name)
                        .and_then(|mut it| it.pop())
                        .map(|place| (place, kept)),
                );
            }
            changed.into_iter().for_each(|(place, member)| self.set_member(place, member));
            self.definitions[owner.0].ty.checks.extend(lifted);
        }
    }
}
