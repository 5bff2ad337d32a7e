//! Open types that are constrained to some types, and have no key (X.680 51.6).

use super::pending::Work;
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Kind, Origin, Table, Type, TypeId};
use crate::source::Span;

impl Resolver<'_> {
    /// Makes the open type `ty` one that holds only the types `held`.
    pub(super) fn hold_only(
        &mut self,
        ty: &mut Type,
        held: Vec<Type>,
        quotation: (Span, String),
        site: &Site,
        span: Span,
    ) -> Resolved<()> {
        if let Some(&why) = self.left_encoded.get(&span) {
            ty.why_encoded = Some(why);
            self.defer(ty, Kind::Any.into(), quotation, Work::Types(held));
        } else {
            let id = self.keyless_table(held, site, span)?;
            *ty = Type { kind: Kind::Reference(id), ..self.model.written_out(ty) };
        }
        Ok(())
    }

    /// Defines an open type of the types `held`.
    pub(super) fn keyless_table(
        &mut self,
        held: Vec<Type>,
        site: &Site,
        span: Span,
    ) -> Resolved<TypeId> {
        let mut named = Vec::<(String, Type)>::new();
        for held in held {
            self.spend(named.len() / 16, span)?;
            let is_in_place =
                held.reference().is_some_and(|id| self.model[id].origin == Origin::Inline);
            let mut name = if is_in_place { "value".to_owned() } else { self.type_label(&held) };
            if named.iter().any(|it| it.0 == name) {
                name = format!("{name}-{}", named.len() + 1);
            }
            if !named.iter().any(|it| it.1 == held) {
                named.push((name, held));
            }
        }
        let id = self.define(&site.part("open"), Origin::Inline, span)?;
        self.model.definitions[id.0].ty = Kind::Table(Table::keyless(named)).into();
        Ok(id)
    }
}
