//! Finds the name by which a type can be written.

use super::printer::Printer;
use super::site::Site;
use super::tagged::Tagged;
use crate::dynamic::tables::Body;

impl Printer<'_> {
    /// The named type that `ty` is best written as.
    pub(super) fn reference(&self, ty: &Tagged, site: Site<'_>) -> Option<usize> {
        // A definition refers only to those that rank before it, so that none is circular.
        let rank = |index: usize| (self.references[index].ty.tags.len(), index);
        let suits = |index: &usize| {
            self.references.get(*index).is_some_and(|named| ty.over(&named.ty).is_some())
                && site.defines.is_none_or(|own| rank(*index) < rank(own))
        };
        // Types that are merely alike share the node of a leaf, and say nothing about each other.
        let is_distinct = matches!(
            self.t.nodes[ty.node as usize].body,
            Body::Sequence(_) | Body::Choice(_) | Body::List(_) | Body::Enumerated(_)
        ) || self.written.contains(&ty.node);
        site.hint.filter(suits).or_else(|| {
            let all = self.by_node.get(&ty.node).filter(|_| is_distinct)?;
            all.iter().copied().filter(suits).max_by_key(|index| {
                let named = &self.references[*index].ty;
                (named == ty, named.tags.len(), core::cmp::Reverse(*index))
            })
        })
    }
}
