//! Which types reach which.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::DiGraph;

use super::{Condition, Kind, Model, Type, TypeId};

impl Model {
    /// Every definition, grouped with those that it reaches and that reach it. A group comes
    /// after all that it uses.
    pub fn cycles(&self) -> Vec<Vec<TypeId>> {
        self.cycles_by(|id| self[id].ty.references())
    }

    pub(crate) fn cycles_by(&self, uses: impl Fn(TypeId) -> Vec<TypeId>) -> Vec<Vec<TypeId>> {
        let mut graph = DiGraph::<(), (), usize>::default();
        let nodes: Vec<_> = self.ids().map(|_| graph.add_node(())).collect();
        graph.extend_with_edges(
            self.ids()
                .flat_map(|id| uses(id).into_iter().map(move |used| (id, used)))
                .map(|(id, used)| (nodes[id.0], nodes[used.0])),
        );
        kosaraju_scc(&graph)
            .into_iter()
            .map(|cycle| cycle.into_iter().map(|node| TypeId(node.index())).collect())
            .collect()
    }

    /// Keeps only `roots` and what they reach, and the constants that need nothing else.
    /// Earlier [`TypeId`]s are void afterwards.
    pub fn retain(&mut self, roots: &[TypeId]) {
        let mut kept = vec![false; self.definitions.len()];
        let mut waiting = roots.to_vec();
        while let Some(id) = waiting.pop() {
            if !std::mem::replace(&mut kept[id.0], true) {
                waiting.extend(self[id].ty.needs());
            }
        }
        let mut count = 0;
        let new_ids: Vec<_> = kept
            .iter()
            .map(|&kept| {
                count += usize::from(kept);
                kept.then(|| TypeId(count - 1))
            })
            .collect();
        let new = |id: TypeId| new_ids[id.0].unwrap_or(id);
        let mut renumber = |ty: &mut Type| {
            if let Kind::Reference(id) = &mut ty.kind {
                *id = new(*id);
            }
            for check in ty.checks.iter_mut().filter(|it| !it.condition.tried().is_empty()) {
                let old = std::mem::replace(&mut check.condition, Condition::TRUE);
                check.condition = old.with_tried(&mut |id| Condition::Decodes(new(id)));
            }
        };
        let mut flags = kept.iter();
        self.definitions.retain(|_| flags.next() == Some(&true));
        self.constants.retain(|constant| constant.ty.needs().iter().all(|id| kept[id.0]));
        self.types_mut().for_each(|ty| ty.visit_mut(&mut renumber));
    }

    pub(crate) fn types_mut(&mut self) -> impl Iterator<Item = &mut Type> {
        let constants = self.constants.iter_mut().map(|constant| &mut constant.ty);
        self.definitions.iter_mut().map(|definition| &mut definition.ty).chain(constants)
    }
}
