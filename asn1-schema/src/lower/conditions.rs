//! The conditions of the model, as the interpreter has them.

use asn1_core::__private::builder::Condition as Lowered;
use asn1_core::RealComponents;

use super::{Lowering, intervals};
use crate::model::{Condition, Kind, Type};

impl Lowering<'_> {
    /// `condition`, which is on a value of `ty`. `None` if that no longer has such a part.
    pub(super) fn condition(&mut self, condition: &Condition, ty: &Type) -> Option<Lowered> {
        let model = self.model;
        let mut each =
            |all: &[Condition]| all.iter().map(|it| self.condition(it, ty)).collect::<Option<_>>();
        Some(match (condition, model.base(ty)) {
            (Condition::Any(all), _) => Lowered::any(each(all)?),
            (Condition::All(all), _) => Lowered::all(each(all)?),
            (Condition::Not(inner), _) => self.condition(inner, ty)?.negated(),
            (Condition::Has(name, inner), Kind::Time(_)) => {
                self.condition(inner, &Kind::Integer(Vec::new()).into())?.of_member(name)
            }
            (Condition::Has(name, inner), kind) => {
                let member = model.flattened(kind.members()?).find(|it| it.name == *name)?;
                self.condition(inner, &member.ty)?.of_member(name)
            }
            (Condition::Row(key, inner), Kind::Table(table)) => {
                let (index, row) = table.row(key)?;
                self.condition(inner, &row.ty)?.of_row(index)
            }
            (Condition::Is(_) | Condition::Size(_), Kind::Containing { .. }) => return None,
            (Condition::Is(value), _) => Lowered::is(&model.interpreted(value, ty).ok()?),
            (Condition::Range(set), _) => Lowered::range(&intervals(set)),
            (Condition::Size(set), _) => Lowered::size(&intervals(set)),
            (Condition::Utf8Size(set), _) => Lowered::utf8_size(&intervals(set)),
            (Condition::Alphabet(set), Kind::String(kind)) if kind.needs_reading(set) => {
                Lowered::legacy_alphabet(&intervals(set))
            }
            (Condition::Alphabet(set), _) => Lowered::alphabet(&intervals(set)),
            (Condition::Between(low, high), _) => Lowered::between(low.0, high.0),
            (Condition::Components(mantissa, base, exponent), _) => {
                Lowered::components(RealComponents { mantissa, base: *base, exponent })
            }
            (Condition::Settings(settings), _) => Lowered::settings(*settings),
            (Condition::Compares(other, orders), _) => Lowered::compares(other, orders),
            (Condition::Recursive(number, inner), _) => {
                self.condition(inner, ty)?.recursive(*number)
            }
            (Condition::Again(number), _) => Lowered::again(*number),
            (Condition::Decodes(id), _) => {
                let node = self.node(&model[*id].ty);
                self.builder.decodes(node)
            }
            (Condition::Count(count, inner), Kind::List { element, .. }) => {
                self.condition(inner, element)?.counted(*count)
            }
            (Condition::Nth(index, inner), Kind::List { element, .. }) => {
                self.condition(inner, element)?.of_element(*index)
            }
            (Condition::Contents(inner), Kind::Containing { inner: ty, .. }) => {
                self.condition(inner, ty)?.of_contents()
            }
            _ => return None,
        })
    }
}
