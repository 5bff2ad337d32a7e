//! How much of a schema is resolved: all of it, or only what some types reach.

use std::rc::Rc;

use super::resolver::Resolver;
use super::scope::{Entity, Env, Site};
use super::symbols::Symbol;
use crate::model::{Kind, TypeId};

impl Resolver<'_> {
    /// The user's assignments that have no parameters.
    fn assignments(&self) -> Vec<Symbol> {
        let written = self.modules.iter().enumerate().take(self.modules.len() - 1);
        let all = written.flat_map(|(module, it)| {
            (0..it.assignments.len()).map(move |index| Symbol { module, index })
        });
        all.filter(|&symbol| self.symbols.assignment(symbol).parameters.is_empty()).collect()
    }

    fn ask_for(&mut self, symbol: Symbol) -> Option<Entity> {
        let site = Site::new(Rc::new(Env::of(symbol.module)), String::new());
        let span = self.symbols.assignment(symbol).declared.name.span;
        self.assignment(symbol, Vec::new(), &site, span).ok()
    }

    /// Asks for every assignment of the user's, and then for all that those left waiting.
    pub(super) fn resolve_all(&mut self) {
        for symbol in self.assignments() {
            self.ask_for(symbol);
        }
        let (mut types, mut objects) = (0, 0);
        while self.fuel > 0 {
            if types < self.stages.len() {
                _ = self.complete(TypeId(types));
                types += 1;
            } else if objects < self.objects.len() {
                self.complete_object(objects);
                objects += 1;
            } else if let Some(&table) = self.columns.keys().next() {
                _ = self.add_columns(table);
            } else {
                break;
            }
        }
        self.run_jobs(vec![true; self.stages.len()]);
    }

    /// The assignments that `Name` or `Module.Name` can mean.
    pub(super) fn named_root(&self, root: &str) -> Vec<Symbol> {
        let mut all = self.assignments();
        all.retain(|&symbol| {
            let name = &*self.symbols.assignment(symbol).declared.name.text;
            root == name
                || root.split_once('.') == Some((&self.model.modules[symbol.module].name, name))
        });
        all
    }

    /// Asks for `roots`, and for the values that have no fault. Other types are left NULL.
    pub(super) fn resolve_roots(&mut self, roots: Vec<Symbol>) {
        let types = roots.into_iter().filter_map(|root| match self.ask_for(root) {
            Some(Entity::Type(ty)) => ty.reference(),
            _ => None,
        });
        let roots: Vec<_> = types.collect();
        self.complete_reached(&roots);
        let value_types = self.value_types.len();
        let (faults, implicit, fuel) = (self.faults.len(), self.implicit.len(), self.fuel);
        for symbol in self.assignments() {
            if !self.symbols.assignment(symbol).declared.name.is_capital() {
                self.ask_for(symbol);
            }
        }
        self.faults.truncate(faults);
        self.value_types.truncate(value_types);
        self.implicit.truncate(implicit);
        self.fuel = fuel;
        // A value may have added a row to a table.
        let reached = self.complete_reached(&roots);
        let reached = self.run_jobs(reached);
        let is_reached = |id: &TypeId| reached.get(id.0) == Some(&true);
        self.model.constants.retain(|each| {
            let mut types = each.value.typed_parts().into_iter().map(|it| it.0).chain([&each.ty]);
            types.all(|ty| ty.references().iter().all(is_reached))
        });
        for id in self.model.ids().filter(|id| !is_reached(id)) {
            self.model.definitions[id.0].ty = Kind::Null.into();
        }
        self.implicit.retain(|(_, kind)| !matches!(kind, Kind::Reference(id) if !is_reached(id)));
    }
}
