//! Open types that are left without a table.

use super::{Kind, Member, Model, Note, Type};

impl Model {
    /// Makes a plain string of each `CONTAINING` whose type is not known. Its contents need not be
    /// an encoding: under RFC 5912, an RSA signature is none.
    pub(crate) fn plain_unknown_contents(&mut self) {
        let is_any = |ty: &Type| matches!(self.base(ty), Kind::Any) && self.tags(ty).is_empty();
        let open: Vec<_> = self.definitions.iter().map(|each| is_any(&each.ty)).collect();
        let mut simplify = |ty: &mut Type| {
            let Kind::Containing { bits, inner } = &mut ty.kind else { return };
            let is_open = match inner.kind {
                Kind::Reference(id) => open[id.0],
                ref kind => matches!(kind, Kind::Any),
            };
            if is_open && inner.tags.is_empty() {
                ty.notes.append(&mut inner.notes);
                ty.kind = if *bits { Kind::BitString(Vec::new()) } else { Kind::OctetString };
            }
        };
        self.types_mut().for_each(|ty| ty.visit_mut(&mut simplify));
    }

    /// Turns the member's table, if it has one, into a plain open type.
    pub(crate) fn forget_table(&self, member: &mut Member, why: &str) {
        if member.defined_by.take().is_none() {
            return;
        }
        member.ty.visit_mut(&mut |ty| {
            if matches!(ty.kind, Kind::Reference(id) if matches!(self[id].ty.kind, Kind::Table(_)))
            {
                ty.kind = Kind::Any;
            }
        });
        member.ty.notes.push(Note {
            span: member.span,
            text: format!("`{}` is left encoded: {why}", member.name),
        });
    }
}
