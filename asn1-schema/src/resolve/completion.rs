//! Completes all the definitions that a type reaches, with the columns of their tables.

use super::progress::{Failed, Resolved};
use super::resolver::Resolver;
use crate::model::{Type, TypeId};

impl Resolver<'_> {
    /// Gives for each definition whether `roots` reach it.
    pub(super) fn complete_reached(&mut self, roots: &[TypeId]) -> Vec<bool> {
        let (mut waiting, mut reached, mut value_types) = (roots.to_vec(), Vec::new(), 0);
        while let Some(id) = waiting.pop() {
            reached.resize(self.stages.len(), false);
            if !std::mem::replace(&mut reached[id.0], true) {
                _ = self.complete_with_columns(id);
                waiting.extend(self.model[id].ty.references());
                waiting.extend(self.value_types.iter().skip(value_types));
                value_types = self.value_types.len();
            }
        }
        reached
    }

    fn complete_with_columns(&mut self, id: TypeId) -> Resolved<()> {
        let result = self.complete(id).and_then(|()| self.add_columns(id));
        // Its fault may have been met, and dropped, in a value that no root needs.
        if result.is_err() && self.faults.is_empty() {
            let name = &self.model[id].name;
            let text = format!("`{name}` has a fault: import without a root to see it");
            return self.fail(self.model[id].span, text);
        }
        result
    }

    /// For a job: completes all that `ty` reaches.
    pub(super) fn complete_all(&mut self, ty: &Type) -> Resolved<()> {
        let (mut waiting, mut seen) = (ty.references(), Vec::new());
        while let Some(id) = waiting.pop() {
            self.whole.resize(self.stages.len(), false);
            if !std::mem::replace(&mut self.whole[id.0], true) {
                seen.push(id);
                if self.complete_with_columns(id).is_err() {
                    seen.iter().for_each(|id| self.whole[id.0] = false);
                    return Err(Failed);
                }
                waiting.extend(self.model[id].ty.references());
            }
        }
        Ok(())
    }
}
