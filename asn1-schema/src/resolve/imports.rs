//! Which module an import means (X.680 13.9 to 13.11).

use crate::diagnostic::suggestion;
use crate::syntax::Fault;
use crate::syntax::ast::{Import, Module, Name, Versions};

/// The module that an import was bound to.
#[derive(Clone)]
pub(super) struct Source {
    pub module: usize,
    /// How that module differs from the one that the import asks for.
    pub mismatch: Option<String>,
}

fn spelt(identifier: &[u128]) -> String {
    let arcs: Vec<_> = identifier.iter().map(u128::to_string).collect();
    format!("{{{}}}", arcs.join(" "))
}

fn accepts(versions: Versions, wanted: &[u128], found: &[u128]) -> bool {
    match versions {
        Versions::Exact => found == wanted,
        Versions::Successors => {
            let parent = |arcs: &[u128]| arcs.split_last().map(|(_, parent)| parent.to_vec());
            found >= wanted && parent(found) == parent(wanted)
        }
        Versions::Descendants => found.starts_with(wanted),
    }
}

/// The module called `name`, if there is exactly one.
pub(super) fn only_named(modules: &[Module], name: &Name) -> Option<usize> {
    let mut named = (0..modules.len()).filter(|&index| modules[index].name.text == name.text);
    named.next().filter(|_| named.next().is_none())
}

/// The module of `import`, whose identifier is `wanted`. `offers` says whether a module defines or
/// passes on a name.
pub(super) fn source(
    modules: &[Module],
    import: &Import,
    wanted: Option<&[u128]>,
    offers: impl Fn(usize, &Name) -> bool,
) -> Option<Source> {
    let named = only_named(modules, &import.module);
    let Some(wanted) = wanted else { return named.map(|module| Source { module, mismatch: None }) };
    let has_name = |index: usize| modules[index].name.text == import.module.text;
    let has_identifier = |index: &usize| {
        let found = modules[*index].identifier.as_ref();
        found.is_some_and(|found| accepts(import.versions, wanted, found))
    };
    // Published modules have identifiers that were copied from a neighbour, so a module of another
    // name must also have what is imported.
    let identified = (0..modules.len())
        .filter(has_identifier)
        .filter(|&index| {
            has_name(index)
                || named.is_none()
                || import.symbols.iter().all(|name| offers(index, name))
        })
        .max_by_key(|&index| (has_name(index), &modules[index].identifier));
    let is_alike = |a: usize, b: usize| {
        a != b
            && modules[a].name.text == modules[b].name.text
            && modules[a].identifier == modules[b].identifier
    };
    if identified.is_some_and(|found| (0..modules.len()).any(|other| is_alike(found, other))) {
        return None;
    }
    let (name, wanted) = (&import.module.text, spelt(wanted));
    Some(match (identified, named) {
        (Some(module), Some(other)) if module != other => {
            let taken = &modules[module].name.text;
            let text = format!("{wanted} identifies `{taken}`, which is used in place of `{name}`");
            Source { module, mismatch: Some(text) }
        }
        (Some(module), _) => Source { module, mismatch: None },
        (None, named) => {
            let module = named?;
            let mismatch = modules[module].identifier.as_deref().map(|found| {
                format!("`{name}` is imported as {wanted}, but the one given is {}", spelt(found))
            });
            Source { module, mismatch }
        }
    })
}

/// Why `name` means no module.
pub(super) fn unbound(modules: &[Module], name: &Name) -> Fault {
    let versions: Vec<_> = (modules.iter().filter(|module| module.name.text == name.text))
        .map(|module| module.identifier.as_deref().map_or("none".to_owned(), spelt))
        .collect();
    let message = if versions.is_empty() {
        let near = suggestion(&name.text, modules.iter().map(|module| &*module.name.text));
        format!(
            "the module `{}` is not in the files given: add the file that defines it{near}",
            name.text
        )
    } else {
        let versions = versions.join(" and ");
        format!(
            "several modules are named `{}`, with the identifiers {versions}; import one by its identifier, or give only one of the files",
            name.text
        )
    };
    Fault::new(name.span, message)
}
