//! Subtype constraints on an open type (X.680 51.6).

use super::progress::Resolved;
use super::resolver::Resolver;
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
        let (mut known, mut relations) = (Vec::new(), Vec::new());
        for row in &table.rows {
            self.complete_all(&row.ty)?;
            if matches!(self.model.base(&row.ty), Kind::Any | Kind::Table(_))
                || self.model.is_same_type(wanted, &row.ty)
            {
                let (own, relation) = inner(self, &row.ty)?.split();
                known.push(Condition::row(&row.key, own));
                relations.push(relation.within(&mut |it| Condition::if_row(&row.key, it)));
            }
        }
        // A value that is left encoded may be of any type.
        let unknown = table.extensible.then(|| {
            let rows = table.rows.iter().map(|row| Condition::row(&row.key, Condition::TRUE));
            Condition::all([Condition::any(rows).negated(), Condition::UNSAID])
        });
        relations.push(Condition::any(known.into_iter().chain(unknown)));
        Ok(Condition::all(relations))
    }
}
