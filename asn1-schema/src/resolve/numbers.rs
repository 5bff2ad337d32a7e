//! Named numbers, named bits and the items of an ENUMERATED (X.680 19, 20, 22).

use std::collections::HashSet;

use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Enumeration, NamedNumber};
use crate::source::Span;
use crate::syntax::ast;

/// A value with a named bit set is that many bits long.
const MAX_BIT: i128 = 65535;

fn numbered(item: &ast::NamedNumber, number: i128) -> NamedNumber {
    NamedNumber { name: item.name.text.to_string(), docs: item.docs.clone(), number }
}

impl Resolver<'_> {
    fn distinct_names<'n>(
        &mut self,
        items: impl Iterator<Item = &'n ast::NamedNumber>,
    ) -> Resolved<()> {
        let mut seen = HashSet::new();
        for ast::NamedNumber { name, .. } in items {
            if !seen.insert(&name.text) {
                return self.fail(name.span, format!("`{}` is named twice", name.text));
            }
        }
        Ok(())
    }

    pub(super) fn named_numbers(
        &mut self,
        items: &[ast::NamedNumber],
        site: &Site,
    ) -> Resolved<Vec<NamedNumber>> {
        self.distinct_names(items.iter())?;
        let resolve = |item: &ast::NamedNumber| match &item.number {
            Some(number) => Ok(numbered(item, self.integer(number, site)?)),
            None => self.fail(
                item.name.span,
                format!("`{0}` needs a number, as in `{0} (1)`", item.name.text),
            ),
        };
        items.iter().map(resolve).collect()
    }

    pub(super) fn named_bits(
        &mut self,
        items: &[ast::NamedNumber],
        site: &Site,
    ) -> Resolved<Vec<NamedNumber>> {
        let bits = self.named_numbers(items, site)?;
        match bits.iter().position(|bit| !(0..=MAX_BIT).contains(&bit.number)) {
            Some(index) => {
                self.fail(items[index].name.span, format!("a named bit is from 0 to {MAX_BIT}"))
            }
            None => Ok(bits),
        }
    }

    pub(super) fn enumeration(
        &mut self,
        root: &[ast::NamedNumber],
        additions: Option<&[ast::NamedNumber]>,
        site: &Site,
        span: Span,
    ) -> Resolved<Enumeration> {
        if root.is_empty() {
            return self.fail(span, "an ENUMERATED needs an item before any `...`");
        }
        self.distinct_names(root.iter().chain(additions.unwrap_or_default()))?;
        let mut taken = HashSet::new();
        let mut written = Vec::new();
        for item in root {
            written.push(self.item_number(item, site, &mut taken)?);
        }
        // X.680 20.3: the others count up from zero, around the numbers that are written.
        let mut next = 0;
        let free = |from: &mut i128, taken: &mut HashSet<i128>| {
            while !taken.insert(*from) {
                *from += 1;
            }
            *from
        };
        let root = root
            .iter()
            .zip(written)
            .map(|(item, number)| {
                numbered(item, number.unwrap_or_else(|| free(&mut next, &mut taken)))
            })
            .collect();
        // X.680 20.4 and 20.6: additions rise, and one without a number takes the least that it can.
        let mut added = Vec::<NamedNumber>::new();
        for item in additions.unwrap_or_default() {
            let last = added.last().map(|last| last.number);
            let number = match self.item_number(item, site, &mut taken)? {
                Some(number) => number,
                None => free(&mut last.map_or(0, |last| last + 1), &mut taken),
            };
            if last.is_some_and(|last| number < last) || i64::try_from(number).is_err() {
                return self.fail(
                    item.name.span,
                    "each addition needs a larger number than the one before, within 64 bits",
                );
            }
            added.push(numbered(item, number));
        }
        let extensible = additions.is_some() || self.modules[site.env.module].extensibility_implied;
        Ok(Enumeration { root, additions: extensible.then_some(added) })
    }

    fn item_number(
        &mut self,
        item: &ast::NamedNumber,
        site: &Site,
        taken: &mut HashSet<i128>,
    ) -> Resolved<Option<i128>> {
        let Some(written) = &item.number else { return Ok(None) };
        match self.integer(written, site)? {
            number if i64::try_from(number).is_err() => {
                self.fail(written.span, "the number of an item must fit 64 bits")
            }
            number if !taken.insert(number) => {
                self.fail(written.span, format!("another item has the number {number}"))
            }
            number => Ok(Some(number)),
        }
    }
}
