//! A few fixed entries, and searching them. Names and values are compared without ASCII case.

use bytes::Bytes;

use super::protocol::{Attribute, Code, Entry, Filter, Scope, Search, Substring, Text};

type Attributes = &'static [(&'static str, &'static [&'static str])];

const ENTRIES: &[(&str, Attributes)] = &[
    ("dc=example", &[("objectClass", &["domain"]), ("dc", &["example"])]),
    ("ou=hosts,dc=example", &[("objectClass", &["organizationalUnit"]), ("ou", &["hosts"])]),
    (
        "cn=gateway,ou=hosts,dc=example",
        &[("objectClass", &["device"]), ("cn", &["gateway", "router"]), ("l", &["cellar"])],
    ),
    (
        "cn=printer,ou=hosts,dc=example",
        &[("objectClass", &["device"]), ("cn", &["printer"]), ("l", &["office"])],
    ),
    ("cn=sensor,ou=hosts,dc=example", &[("objectClass", &["device"]), ("cn", &["sensor"])]),
];

/// The entries that `search` finds, and how it ended.
pub fn search(search: &Search) -> (Vec<Entry>, Code) {
    let base = search.base.0.to_ascii_lowercase();
    if !ENTRIES.iter().any(|(name, _)| *name == base) {
        return (Vec::new(), Code::NoSuchObject);
    }
    let mut found: Vec<Entry> = ENTRIES
        .iter()
        .filter(|(name, _)| is_in_scope(name, &base, &search.scope))
        .filter(|(_, attributes)| evaluate(&search.filter, attributes) == Some(true))
        .map(|(name, attributes)| entry(name, attributes, search))
        .collect();
    let limit = search.size_limit as usize;
    if limit != 0 && found.len() > limit {
        found.truncate(limit);
        return (found, Code::SizeLimitExceeded);
    }
    (found, Code::Success)
}

fn is_in_scope(name: &str, base: &str, scope: &Scope) -> bool {
    let parent = name.split_once(',').map(|(_, parent)| parent);
    match scope {
        Scope::Base => name == base,
        Scope::OneLevel => parent == Some(base),
        Scope::Subtree => name == base || parent.is_some_and(|up| is_in_scope(up, base, scope)),
    }
}

/// `None` is Undefined, the third truth value of RFC 4511 4.5.1.7.
fn evaluate(filter: &Filter, attributes: Attributes) -> Option<bool> {
    let any_value = |name: &Text, test: &dyn Fn(&[u8]) -> bool| {
        let named = attributes.iter().filter(|(known, _)| known.eq_ignore_ascii_case(&name.0));
        let mut values = named.flat_map(|(_, values)| *values);
        Some(values.any(|value| test(&value.as_bytes().to_ascii_lowercase())))
    };
    let settled_by = |decisive: bool, filters: &[Filter]| {
        let results: Vec<_> = filters.iter().map(|inner| evaluate(inner, attributes)).collect();
        if results.contains(&Some(decisive)) {
            return Some(decisive);
        }
        (!results.contains(&None)).then_some(!decisive)
    };
    match filter {
        Filter::And(filters) => settled_by(false, filters),
        Filter::Or(filters) => settled_by(true, filters),
        Filter::Not(inner) => evaluate(inner, attributes).map(|holds| !holds),
        Filter::Equal(name, to) => any_value(name, &|value| value.eq_ignore_ascii_case(to)),
        Filter::AtLeast(name, low) => any_value(name, &|value| *value >= *low.to_ascii_lowercase()),
        Filter::AtMost(name, top) => any_value(name, &|value| *value <= *top.to_ascii_lowercase()),
        Filter::Substrings(name, parts) => any_value(name, &|value| has_parts(value, parts)),
        Filter::Present(name) => any_value(name, &|_| true),
        Filter::Other(_) => None,
    }
}

fn has_parts(value: &[u8], parts: &[Substring]) -> bool {
    let rest = parts.iter().try_fold(value, |rest, part| match part {
        Substring::Initial(text) => rest.strip_prefix(&*text.to_ascii_lowercase()),
        Substring::Final(text) => rest.strip_suffix(&*text.to_ascii_lowercase()),
        Substring::Any(text) => {
            let text = text.to_ascii_lowercase();
            (0..=rest.len()).find_map(|at| rest[at..].strip_prefix(&*text))
        }
    });
    rest.is_some()
}

fn entry(name: &str, attributes: Attributes, search: &Search) -> Entry {
    let is_wanted = |name: &str| {
        let mut wanted = search.attributes.iter();
        wanted.len() == 0 || wanted.any(|text| text.0 == "*" || text.0.eq_ignore_ascii_case(name))
    };
    let attributes = attributes.iter().filter(|(name, _)| is_wanted(name)).map(|(name, values)| {
        let values = if search.types_only { &[] } else { *values };
        let values = values.iter().map(|value| Bytes::from_static(value.as_bytes())).collect();
        Attribute { name: Text(name.to_string()), values }
    });
    Entry { name: Text(name.into()), attributes: attributes.collect() }
}
