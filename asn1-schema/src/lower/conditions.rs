//! The conditions of the model, as the interpreter has them.

use asn1_core::__private::builder::Condition as Lowered;
use asn1_core::RealComponents;

use super::intervals;
use crate::model::{Condition, Kind, Model, Type};

impl Model {
    /// `condition`, which is on a value of `ty`. `None` if that no longer has such a part.
    pub(super) fn lowered_condition(&self, condition: &Condition, ty: &Type) -> Option<Lowered> {
        let each = |all: &[Condition]| {
            all.iter().map(|it| self.lowered_condition(it, ty)).collect::<Option<_>>()
        };
        Some(match (condition, self.base(ty)) {
            (Condition::Any(all), _) => Lowered::any(each(all)?),
            (Condition::All(all), _) => Lowered::all(each(all)?),
            (Condition::Not(inner), _) => self.lowered_condition(inner, ty)?.negated(),
            (Condition::Has(name, inner), Kind::Time(_)) => {
                self.lowered_condition(inner, &Kind::Integer(Vec::new()).into())?.of_member(name)
            }
            (Condition::Has(name, inner), kind) => {
                let member = self.flattened(kind.members()?).find(|it| it.name == *name)?;
                self.lowered_condition(inner, &member.ty)?.of_member(name)
            }
            (Condition::Row(key, inner), Kind::Table(table)) => {
                let (_, row) = table.row(key)?;
                self.lowered_condition(inner, &row.ty)?.of_member(self.label(table, row))
            }
            (Condition::Is(_) | Condition::Size(_), Kind::Containing { .. }) => return None,
            (Condition::Is(value), _) => Lowered::is(&self.interpreted(value, ty).ok()?),
            (Condition::Range(set), _) => Lowered::range(&intervals(set)),
            (Condition::Size(set), _) => Lowered::size(&intervals(set)),
            (Condition::Alphabet(set), _) => Lowered::alphabet(&intervals(set)),
            (Condition::Between(low, high), _) => Lowered::between(low.0, high.0),
            (Condition::Components(mantissa, base, exponent), _) => {
                Lowered::components(RealComponents { mantissa, base: *base, exponent })
            }
            (Condition::Settings(settings), _) => Lowered::settings(*settings),
            (Condition::Compares(other, orders), _) => Lowered::compares(other, orders),
            (Condition::Recursive(inner), _) => self.lowered_condition(inner, ty)?.recursive(),
            (Condition::Again(_), _) => Lowered::again(),
            (Condition::Count(count, inner), Kind::List { element, .. }) => {
                self.lowered_condition(inner, element)?.counted(*count)
            }
            (Condition::Nth(index, inner), Kind::List { element, .. }) => {
                self.lowered_condition(inner, element)?.of_element(*index)
            }
            (Condition::Contents(inner), Kind::Containing { inner: ty, .. }) => {
                self.lowered_condition(inner, ty)?.of_contents()
            }
            _ => return None,
        })
    }
}
