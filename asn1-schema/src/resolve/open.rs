//! Subtype constraints on an open type (X.680 51.6).

use std::rc::Rc;

use super::conditions::{UNSAID, unchecked};
use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::{Env, Site};
use crate::model::{Condition, Kind, Table, Type};
use crate::source::Span;

impl Resolver<'_> {
    /// That a value of `table` has the type `wanted`, and meets what `inner` asks of its row's type.
    pub(super) fn of_type(
        &mut self,
        table: &Table,
        wanted: &Type,
        span: Span,
        inner: &mut dyn FnMut(&mut Self, &Type) -> Resolved<Condition>,
    ) -> Resolved<Condition> {
        self.spend(table.rows.len(), span)?;
        self.complete_all(wanted)?;
        let mut known = Vec::new();
        for row in &table.rows {
            self.complete_all(&row.ty)?;
            if matches!(self.model.base(&row.ty), Kind::Any | Kind::Table(_))
                || self.model.is_same_type(wanted, &row.ty)
            {
                let own = Some(inner(self, &row.ty)?).filter(|it| !it.is_relation());
                let own = own.unwrap_or(unchecked("it has a key outside an open type"));
                known.push(Condition::row(&row.key, own));
            }
        }
        // A value that is left encoded may be of any type.
        let unknown = table.extensible.then(|| {
            let rows = table.rows.iter().map(|row| Condition::row(&row.key, Condition::TRUE));
            Condition::all([Condition::any(rows).negated(), UNSAID])
        });
        Ok(Condition::any(known.into_iter().chain(unknown)))
    }

    /// That kept bytes are an encoding of a value of `held`.
    pub(super) fn decodes(&mut self, held: &Type, span: Span) -> Resolved<Condition> {
        self.complete_all(held)?;
        if !self.tried.contains_key(held) {
            let env = Env::of(self.job_home.unwrap_or(0));
            let site = Site::new(Rc::new(env), self.type_label(held));
            let id = self.keyless_table(vec![held.clone()], &site, span)?;
            let line = "What a constraint decodes kept bytes as, to check them.";
            self.model.definitions[id.0].docs.push(line.to_owned());
            self.tried.insert(held.clone(), id);
        }
        Ok(Condition::Decodes(self.tried[held]))
    }
}
