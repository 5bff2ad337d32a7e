//! Subtype constraints on an open type that has a table (X.680 51.6).

use std::collections::HashMap;
use std::mem::discriminant;

use super::conditions::{UNCHECKED, UNSAID};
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
        let mut conditions = Vec::new();
        for row in &table.rows {
            conditions.push(match self.is_same_type(wanted, &row.ty, span)? {
                Some(true) => inner(self, &row.ty)?,
                Some(false) => Condition::FALSE,
                None => UNCHECKED,
            });
        }
        // The interpreter knows a value's row only by its label, so rows that share one must agree.
        let mut agreed = HashMap::new();
        for (row, own) in table.rows.iter().zip(conditions) {
            let shared = agreed.entry(self.model.label(table, row)).or_insert_with(|| own.clone());
            if *shared != own {
                *shared = UNCHECKED;
            }
        }
        let known = table
            .rows
            .iter()
            .map(|row| Condition::row(&row.key, agreed[self.model.label(table, row)].clone()));
        // A value that is left encoded may be of any type.
        let unknown = table.extensible.then(|| {
            let rows = table.rows.iter().map(|row| Condition::row(&row.key, Condition::TRUE));
            Condition::all([Condition::any(rows).negated(), UNSAID])
        });
        Ok(Condition::any(known.chain(unknown)))
    }

    /// Whether two types are one but for tags and constraints. `None` if that is not plain.
    fn is_same_type(&mut self, a: &Type, b: &Type, span: Span) -> Resolved<Option<bool>> {
        let (first, second) = (self.base(a, true)?, self.base(b, true)?);
        let definition = self.model.definition_of(a);
        if definition.is_some() && definition == self.model.definition_of(b) {
            return Ok(Some(true));
        }
        let names = |kind| Vec::from_iter(self.flat_members(kind).into_iter().map(|it| it.name));
        Ok(match (&first.kind, &second.kind) {
            (Kind::Any | Kind::Table(_), _) | (_, Kind::Any | Kind::Table(_)) => None,
            (a, b) if a.universal_tag() != b.universal_tag() => Some(false),
            (Kind::Containing { .. }, _) | (_, Kind::Containing { .. }) => None,
            (a, b) if discriminant(a) != discriminant(b) => Some(false),
            (Kind::List { element: a, .. }, Kind::List { element: b, .. }) => {
                self.deeper(span, |this| this.is_same_type(a, b, span))?
            }
            (Kind::Enumerated(_), _) => Some(first.numbers == second.numbers),
            (a, b) if a.members().is_some() => (names(a) != names(b)).then_some(false),
            _ => Some(true),
        })
    }
}
