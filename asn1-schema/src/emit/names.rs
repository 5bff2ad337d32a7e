//! Rust names for the schema's.

use std::collections::{HashMap, HashSet};

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};

use crate::derived::{RustType, holder};
use crate::model::{Kind, Model, Origin, Type, Value};

/// Names that a module of ours must not hide.
const RESERVED_MODULES: [&str; 15] = [
    "alloc",
    "asn1_core",
    "core",
    "heapless",
    "std",
    "serde",
    "bool",
    "str",
    "u8",
    "u16",
    "u32",
    "u64",
    "i64",
    "f64",
    "usize",
];

pub(super) struct Names {
    pub modules: Vec<String>,
    pub types: Vec<String>,
    /// For each definition, the names of its members, items, rows or named numbers, in order.
    pub parts: Vec<Vec<String>>,
    /// For each definition, the name of the field or variant for what a newer peer sends.
    pub unknowns: Vec<String>,
    /// For each definition, the values that have a variant or a constant, with its place in `parts`.
    pub values: Vec<HashMap<Value, usize>>,
    taken: Vec<Namespace>,
}

/// Hands out each name once.
#[derive(Clone, Default)]
pub(super) struct Namespace {
    /// Each name that is taken, with the last number that was put after it.
    taken: HashMap<String, usize>,
}

impl Namespace {
    pub fn claim(&mut self, wanted: String) -> String {
        // Camel case allows an underscore only between digits.
        let gap = if wanted.ends_with(|c: char| c.is_ascii_digit()) { "_" } else { "" };
        let mut name = wanted.clone();
        let mut count = self.taken.get(&wanted).copied().unwrap_or(1);
        while self.taken.contains_key(&name) {
            count += 1;
            name = format!("{}{gap}{count}", wanted.trim_end_matches('_'));
        }
        self.taken.insert(name.clone(), 1);
        self.taken.insert(wanted, count);
        name
    }
}

/// Restores the acronyms that heck would split: `pDUSession` and `protocolIEs`.
fn with_acronyms(name: &str) -> String {
    let mut letters = name.as_bytes().to_vec();
    let is = |at: usize, test: fn(&u8) -> bool| name.as_bytes().get(at).is_some_and(test);
    if is(1, u8::is_ascii_uppercase) && !is(2, u8::is_ascii_lowercase) {
        letters[0].make_ascii_uppercase();
    }
    for at in 2..letters.len() {
        if letters[at] == b's'
            && letters[at - 2..at].iter().all(u8::is_ascii_uppercase)
            && !is(at + 1, u8::is_ascii_lowercase)
        {
            letters[at] = b'S';
        }
    }
    letters.into_iter().map(char::from).collect()
}

fn camel(name: &str) -> String {
    let mut joined = String::new();
    for word in name.split(['-', '_']) {
        // `v1-2` must not read as `V12`.
        if joined.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            joined.push('_');
        }
        joined += &with_acronyms(word).to_upper_camel_case();
    }
    match joined.as_str() {
        "Self" => "Self_".to_owned(),
        _ if joined.starts_with(|c: char| c.is_ascii_alphabetic()) => joined,
        _ => format!("N{joined}"),
    }
}

fn words(name: &str) -> String {
    name.split('-').map(with_acronyms).collect::<Vec<_>>().join("-")
}

pub(super) fn snake(name: &str) -> String {
    let name = words(name).to_snake_case();
    match name.as_str() {
        "self" | "super" | "crate" => name + "_",
        _ if name == "gen" || syn::parse_str::<syn::Ident>(&name).is_err() => format!("r#{name}"),
        _ => name,
    }
}

pub(super) fn shouting(name: &str) -> String {
    words(name).to_shouty_snake_case()
}

/// `dB-6` as `dB-minus-6`.
fn with_minus(name: &str) -> String {
    let mut words = name.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| {
        let signs = word.starts_with(|c: char| c.is_ascii_digit())
            && !name.ends_with(|c: char| c.is_ascii_digit());
        format!("{name}{}{word}", if signs { "-minus-" } else { "-" })
    })
}

/// The identifier that the derive takes a field or variant to have when it has no `name`.
pub(super) fn implied_identifier(rust: &str) -> String {
    let mut identifier = String::new();
    for word in rust.trim_start_matches("r#").split('_').filter(|word| !word.is_empty()) {
        let (first, rest) = word.split_at(1);
        identifier +=
            &if identifier.is_empty() { first.to_lowercase() } else { first.to_uppercase() };
        identifier += rest;
    }
    identifier
}

fn parts(kind: &Kind) -> (Vec<String>, String) {
    type Case = fn(&str) -> String;
    let (written, case): (Vec<&str>, Case) = match kind {
        Kind::Sequence(all) | Kind::Set(all) => {
            (all.members.iter().map(|member| &*member.name).collect(), snake)
        }
        Kind::Choice(all) => (all.members.iter().map(|member| &*member.name).collect(), camel),
        Kind::Enumerated(all) => (all.items().map(|item| &*item.name).collect(), camel),
        Kind::Table(table) => (table.rows.iter().map(|row| &*row.name).collect(), camel),
        Kind::Integer(all) | Kind::BitString(all) => {
            (all.iter().map(|item| &*item.name).collect(), shouting)
        }
        _ => return Default::default(),
    };
    let mut wanted: Vec<_> = written.iter().map(|name| case(name)).collect();
    // Where `dB-6` stands beside `dB6`, the hyphens are signs.
    if matches!(kind, Kind::Enumerated(_) | Kind::Choice(_))
        && wanted.iter().collect::<HashSet<_>>().len() < wanted.len()
    {
        wanted = written.iter().map(|name| case(&with_minus(name))).collect();
    }
    let mut space = Namespace::default();
    let names = wanted.into_iter().map(|name| space.claim(name)).collect();
    let unknown =
        if space.taken.contains_key(&case("unknown")) { "unknown-extension" } else { "unknown" };
    (names, space.claim(case(unknown)))
}

fn values(ty: &Type) -> HashMap<Value, usize> {
    match (&ty.kind, holder(ty)) {
        (Kind::Enumerated(all), _) => {
            all.items().map(|item| Value::Enumerated(item.name.clone())).zip(0..).collect()
        }
        // Backwards, so that of two names for one number the first stays.
        (Kind::Integer(all), RustType::Integer(_)) => (all.iter().enumerate().rev())
            .map(|(index, named)| (Value::Integer(named.number.into()), index))
            .collect(),
        _ => HashMap::new(),
    }
}

impl Names {
    pub fn new(model: &Model) -> Self {
        let mut space =
            Namespace { taken: RESERVED_MODULES.map(|name| (name.to_owned(), 1)).into() };
        let modules = model.modules.iter().map(|module| space.claim(snake(&module.name))).collect();
        let mut taken = vec![Namespace::default(); model.modules.len()];
        let mut types = vec![String::new(); model.definitions.len()];
        // The schema's own names have the first pick, in the order written.
        let mut ids: Vec<_> = model.ids().collect();
        ids.sort_by_key(|&id| {
            if model[id].origin == Origin::Assigned { model[id].span.start } else { u32::MAX }
        });
        for id in ids {
            types[id.0] = taken[model[id].module].claim(camel(&model[id].name));
        }
        let (parts, unknowns) =
            model.definitions.iter().map(|definition| parts(&definition.ty.kind)).unzip();
        let values = model.definitions.iter().map(|definition| values(&definition.ty)).collect();
        Self { modules, types, parts, unknowns, values, taken }
    }

    pub fn is_taken(&self, module: usize, name: &str) -> bool {
        self.taken[module].taken.contains_key(name)
    }

    /// The names that a constant of this module cannot have: a tuple struct is a value too.
    pub fn namespace(&self, module: usize) -> Namespace {
        self.taken[module].clone()
    }
}
