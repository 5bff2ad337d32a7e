//! An embedded value with predefined syntaxes. As a SEQUENCE it would send them in PER and OER.

use alloc::{format, string::String};

use super::constraints;
use crate::dynamic::tables::{Body, Part, Tables};

/// The type of `node` with the tag of a SEQUENCE, if it is such a value.
pub(super) fn predefined(t: &Tables, node: u32) -> Option<String> {
    let Body::Sequence(table) = &t.nodes[node as usize].body else { return None };
    let parts = |part: &Part| t.members(&part.place).map(|view| view.parts);
    let [identification, value] = t.view(table).parts else { return None };
    let name = match t.name(value.name) {
        "data-value" => "EMBEDDED PDV",
        "string-value" => "CHARACTER STRING",
        _ => return None,
    };
    let [syntaxes] = parts(identification)? else { return None };
    let [first, second] = parts(syntaxes)? else { return None };
    let only = |part: &Part| constraints::predefined(t.constraints(t.node(&part.place), &mut None));
    Some(format!(
        "[UNIVERSAL 16] {name} (WITH COMPONENTS {{ ..., identification \
         (syntaxes : {{ abstract {}, transfer {} }}) }})",
        only(first)?,
        only(second)?,
    ))
}
