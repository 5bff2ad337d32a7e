//! The mistakes that show in the tokens. Those that need types are left to const evaluation.

use proc_macro2::{Span, TokenTree};
use syn::spanned::Spanned;
use syn::{Expr, Lit};

use crate::attr::{Attrs, Constraint, Errors, Keys, Path, ungrouped};
use crate::model::{Container, Conversion, Field, Fields, Kind, Style, Variant};

const TYPE: &str = "crate name hot recursive validate allow";
const TAGS: &str = "implicit explicit";
const CONSTRAINTS: &str = "range size alphabet real predefined string each set_of bits named_bits \
                           in_arena whole_seconds settings xml_item";
const SEQUENCE: &str = "set automatic_tags extensible";

pub fn container(container: &Container<'_>, errors: &mut Errors) {
    let Container { attrs, fields, .. } = container;
    let (place, allowed): (_, &[&str]) = match container.kind {
        Kind::Sequence => ("a SEQUENCE or SET", &[TYPE, TAGS, SEQUENCE]),
        Kind::Named => ("a named type", &[TYPE, TAGS, CONSTRAINTS, "defined_by"]),
        Kind::Via => ("a `via` type", &[TYPE, TAGS, CONSTRAINTS, "via"]),
        Kind::Flags => ("a struct of bits", &[TYPE, TAGS, "bits size keep_trailing_zeros"]),
        Kind::Choice => ("a CHOICE", &[TYPE, TAGS, "choice automatic_tags extensible"]),
        Kind::Enumerated => ("an ENUMERATED", &[TYPE, TAGS, "extensible"]),
        Kind::Numbers => ("an `integer` enum", &[TYPE, TAGS, "integer range"]),
        Kind::Open => ("an `open` enum", &[TYPE, "open automatic_tags"]),
    };
    placed(attrs, place, allowed, errors);
    inherited_keys(container, errors);
    match container.kind {
        Kind::Sequence => sequence(fields, attrs, attrs.automatic_tags.is_present(), errors),
        Kind::Named => single(fields, attrs, errors),
        Kind::Via => via(container, errors),
        Kind::Flags => flags(container, errors),
        Kind::Choice | Kind::Enumerated | Kind::Numbers | Kind::Open => {
            enumeration(container, errors)
        }
    }
}

/// Refuses a slice as a field that is decoded.
pub fn decoded(container: &Container<'_>, errors: &mut Errors) {
    for Field { ty, .. } in container.plain_fields() {
        if let syn::Type::Slice(_) = crate::written::ungrouped(ty) {
            errors.at(ty.span(), "a decoded field needs a size: use a reference, or an owned type such as `String` or `Vec`");
        }
    }
}

/// Where an attribute goes, for the message that says it does not go here.
fn home(name: &str) -> &'static str {
    match name {
        "implicit" | "explicit" => "a type, a field or an alternative",
        "automatic_tags" => {
            "a struct with fields, or an enum that is a CHOICE (add `choice` if it has no data)"
        }
        "set" => "a struct with fields; a list takes `set_of`",
        "extensible" => {
            "a struct with fields or an enum; a constraint takes it as in `range(0..=7, extensible)`"
        }
        "choice" | "integer" | "open" => {
            "an enum, which takes only one of `choice`, `integer` and `open`"
        }
        "bit" => "a `bool` field of a struct marked `bits`",
        "keep_trailing_zeros" => "a struct marked `bits`",
        "default" | "defined_by" | "extension_group" | "flatten" => "a field of a SEQUENCE or SET",
        "skip" => "a field",
        "extension" | "unknown" => "a field or variant of an `extensible` type",
        "key" | "absent" | "xml_name" => "a variant of an enum marked `open`",
        "via" | "allow" => "a type or a field",
        "with" => "a field, or in `each(..)`",
        "crate" | "hot" | "recursive" | "validate" => "a type",
        "name" => "a type, a field or a variant",
        _ => "a field, an alternative, or a tuple struct of one field",
    }
}

fn placed(attrs: &Attrs, place: &str, allowed: &[&str], errors: &mut Errors) {
    for (name, span) in &attrs.written {
        if !allowed.iter().any(|names| names.split(' ').any(|allowed| allowed == name)) {
            let advice = if attrs.skip.is_present() && allowed == ["skip"] {
                "remove `skip`".to_owned()
            } else {
                format!("put it on {}", home(name))
            };
            errors.at(*span, format!("`{name}` does not go on {place}: remove it, or {advice}"));
        }
    }
    exclusive(attrs, "implicit", "explicit", "for two tags, put one on a named type", errors);
    for name in [&attrs.name, &attrs.xml_name, &attrs.xml_item].into_iter().flatten() {
        let text = name.0.value();
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        };
        if !text.starts_with(|c: char| c.is_ascii_alphabetic()) || !text.split('-').all(is_word) {
            errors.at(name.0.span(), "not an ASN.1 name: start with a letter, then use letters, digits and single hyphens");
        }
    }
    if let Some(each) = &attrs.each {
        placed(&each.0, "the elements of a list", &[TAGS, CONSTRAINTS, "via with"], errors);
    }
    exclusive(attrs, "via", "with", "remove one", errors);
    exclusive(
        attrs,
        "with",
        "each",
        "let the module give a named type that has the `each`",
        errors,
    );
    if Conversion::of_elements(attrs, 0).is_some() {
        exclusive(attrs, "via", "each", "convert either the list or its elements", errors);
    }
    let skipped = |all: &Constraint| usize::from(all.is_full() && !all.within.is_empty());
    for part in attrs.alphabet.iter().flat_map(|alphabet| alphabet.all().skip(skipped(alphabet))) {
        if part.lo.is_none() || part.hi.is_none() {
            errors.at(
                attrs.span("alphabet"),
                "a range of characters needs both ends, as in `'a'..='z'`",
            );
        }
    }
    let whole = "a bound is an integer: write one, or check other values with `validate`";
    let is_whole = |lit: &Lit| matches!(lit, Lit::Int(_) | Lit::Byte(_));
    literal_bounds(attrs.range.iter().chain(&attrs.size), is_whole, whole, errors);
    let character = "an alphabet is made of characters: write them as in `'0'..='9'`";
    literal_bounds(attrs.alphabet.iter(), |lit| matches!(lit, Lit::Char(_)), character, errors);
}

/// Refuses, once for each constraint, a literal of the wrong kind.
fn literal_bounds<'a>(
    constraints: impl Iterator<Item = &'a Constraint>,
    suits: fn(&Lit) -> bool,
    message: &str,
    errors: &mut Errors,
) {
    for constraint in constraints {
        let ends = constraint.all().flat_map(|part| part.lo.iter().chain(&part.hi));
        let mut literals = ends.filter_map(|end| match ungrouped(end) {
            Expr::Lit(literal) => Some(&literal.lit),
            _ => None,
        });
        if let Some(literal) = literals.find(|literal| !suits(literal)) {
            errors.at(literal.span(), message);
        }
    }
}

fn exclusive(attrs: &Attrs, first: &str, second: &str, advice: &str, errors: &mut Errors) {
    if let (Some(_), Some(span)) = (attrs.find(first), attrs.find(second)) {
        errors.at(span, format!("`{first}` and `{second}` exclude each other: {advice}"));
    }
}

fn skipped(field: &Field<'_>, errors: &mut Errors) -> bool {
    if field.attrs.skip.is_present() {
        placed(&field.attrs, "a field that is skipped", &["skip"], errors);
    }
    field.attrs.skip.is_present()
}

fn manual_tag(attrs: &Attrs, errors: &mut Errors) {
    if let Some(span) = attrs.find("implicit").or(attrs.find("explicit")) {
        errors.at(span, "this tag would switch off automatic tagging (X.680 25.3): remove it, or remove `automatic_tags`");
    }
}

fn needs_marker(attrs: &Attrs, owner: &Attrs, errors: &mut Errors) {
    for name in ["extension", "extension_group", "unknown"] {
        if let Some(span) = attrs.find(name).filter(|_| !owner.extensible.is_present()) {
            errors.at(
                span,
                format!("`{name}` needs an extension marker: add `extensible` to the type"),
            );
        }
    }
}

fn at_most_one_unknown<'a>(members: impl Iterator<Item = &'a Attrs>, errors: &mut Errors) {
    for span in members.filter_map(|attrs| attrs.find("unknown")).skip(1) {
        errors.at(span, "only one member can be `unknown`: remove this one");
    }
}

fn distinct(identifiers: impl Iterator<Item = (String, Span)>, errors: &mut Errors) {
    let mut seen = std::collections::BTreeSet::new();
    for (identifier, span) in identifiers {
        if !seen.insert(identifier.clone()) {
            errors.at(
                span,
                format!(
                    "two members have the ASN.1 identifier `{identifier}`: give one another `name`"
                ),
            );
        }
    }
}

fn sequence(fields: &Fields<'_>, owner: &Attrs, automatic: bool, errors: &mut Errors) {
    let (mut added, mut second_root) = (false, false);
    for field in &fields.all {
        let attrs = &field.attrs;
        if skipped(field, errors) {
            continue;
        }
        needs_marker(attrs, owner, errors);
        if attrs.unknown.is_present() {
            placed(attrs, "an `unknown` field", &["unknown"], errors);
            continue;
        }
        if attrs.extension_group.is_present() {
            placed(attrs, "an extension group", &["extension_group defined_by"], errors);
        } else if attrs.flatten.is_present() {
            placed(attrs, "a field that is flattened", &["flatten"], errors);
        } else {
            placed(
                attrs,
                "a field",
                &[TAGS, CONSTRAINTS, "default extension defined_by via with name allow"],
                errors,
            );
        }
        if let (Some(default), Some(_)) = (&attrs.default, &attrs.defined_by)
            && !matches!(default.0.as_ref().map(crate::attr::ungrouped), Some(syn::Expr::Array(_)))
        {
            errors.at(
                attrs.span("default"),
                "the DEFAULT of an open type depends on its key: make the field an `Option`, \
                 and list the variants, as in `default = [Value::Flag(false)]`",
            );
        }
        exclusive(attrs, "via", "defined_by", "put `via` on the types of the variants", errors);
        exclusive(attrs, "with", "defined_by", "put `with` on the fields of the variants", errors);
        if automatic {
            manual_tag(attrs, errors);
        }
        if field.is_addition() && second_root {
            errors.at(
                field.span(),
                "the additions must stand together: move this one before the second root list",
            );
        }
        second_root |= added && !field.is_addition();
        added |= field.is_addition();
        if let Some(keys) = &attrs.defined_by {
            own_keys(keys, field, fields, errors);
        }
    }
    at_most_one_unknown(fields.all.iter().map(|field| &field.attrs), errors);
    let named = fields.encoded().filter(|field| !field.attrs.flatten.is_present());
    distinct(named.map(|field| (field.identifier(), field.span())), errors);
}

fn own_keys(keys: &Keys, field: &Field<'_>, fields: &Fields<'_>, errors: &mut Errors) {
    let earlier = fields.encoded().filter(|other| other.position < field.position);
    let holder = |path: &Path| earlier.clone().find(|other| other.member == path.field);
    let message = match keys.own.iter().map(holder).collect::<Option<Vec<_>>>() {
        None => "`defined_by` must name an earlier field that is encoded: put the key first",
        Some(holders) if holders.iter().any(|it| it.attrs.flatten.is_present()) => {
            "a key cannot be in a flattened field: move this field in with it"
        }
        Some(holders) if !holders.is_sorted_by_key(|it| it.position) => {
            "list the keys in the order of their fields"
        }
        _ if keys.outer > 0 && field.has_keyed_default() => {
            "an open type with `defined_by = super` cannot have a `default`: remove that"
        }
        _ => return,
    };
    errors.at(field.attrs.span("defined_by"), message);
}

/// All the members of a type are given the same keys.
fn inherited_keys(container: &Container<'_>, errors: &mut Errors) {
    let first = container.inheritors().next().map(|(_, keys)| keys.outer);
    for (field, keys) in container.inheritors() {
        if container.kind == Kind::Open {
            errors.at(
                field.span(),
                "an `open` enum cannot pass a key on: give it two, as in `key = (1, 2)`",
            );
        } else if Some(keys.outer) != first {
            errors
                .at(field.span(), "all the members of a type must have the same number of `super`");
        }
    }
}

/// The one field of a named type or a variant. Its attributes may stand on either.
fn single(fields: &Fields<'_>, owner: &Attrs, errors: &mut Errors) {
    for field in &fields.all {
        if skipped(field, errors) {
            continue;
        }
        placed(
            &field.attrs,
            "the only field of a tuple struct or variant",
            &[TAGS, CONSTRAINTS, "via with allow defined_by"],
            errors,
        );
        if field.attrs.defined_by.as_ref().is_some_and(|keys| !keys.own.is_empty()) {
            let span = field.attrs.find("defined_by").unwrap_or(owner.span("defined_by"));
            errors.at(
                span,
                "there is no other field here to hold the key: write `defined_by = super`",
            );
        }
        for (name, span) in &field.attrs.written {
            let is_second_tag = TAGS.contains(name.as_str()) && owner.tag().is_some();
            let converts_twice = matches!(name.as_str(), "via" | "with")
                && owner.each.is_some()
                && (name == "with" || Conversion::of_elements(owner, 0).is_some());
            if is_second_tag || converts_twice || owner.find(name).is_some() {
                errors.at(
                    *span,
                    format!("`{name}` clashes with an attribute outside the field: remove one"),
                );
            }
        }
    }
}

fn via(container: &Container<'_>, errors: &mut Errors) {
    let fields = container.all_fields().map(|field| &field.attrs);
    for (name, span) in fields
        .chain(container.variants.iter().map(|variant| &variant.attrs))
        .flat_map(|attrs| &attrs.written)
    {
        errors.at(*span, format!("a `via` type's own members are not encoded: move `{name}` to the type that `via` names"));
    }
}

fn flags(container: &Container<'_>, errors: &mut Errors) {
    for field in &container.fields.all {
        if field.attrs.unknown.is_present() {
            placed(&field.attrs, "an `unknown` field", &["unknown"], errors);
        } else if !skipped(field, errors) {
            placed(&field.attrs, "a named bit", &["bit name"], errors);
        }
    }
    at_most_one_unknown(container.fields.all.iter().map(|field| &field.attrs), errors);
    if let Some(span) =
        container.attrs.find("keep_trailing_zeros").filter(|_| container.attrs.size.is_none())
    {
        errors
            .at(span, "`keep_trailing_zeros` pads to the least size: add one, as in `size = 32..`");
    }
}

fn enumeration(container: &Container<'_>, errors: &mut Errors) {
    let mut added = false;
    for variant in &container.variants {
        let attrs = &variant.attrs;
        if matches!(container.kind, Kind::Choice | Kind::Enumerated) {
            needs_marker(attrs, &container.attrs, errors);
        }
        if variant.is_unknown() {
            unknown_variant(container.kind, variant, errors);
            continue;
        }
        if added && !attrs.extension.is_present() {
            errors.at(
                variant.ident.span(),
                "only additions can follow an addition: mark this `extension`, or move it up",
            );
        }
        added |= attrs.extension.is_present();
        match container.kind {
            Kind::Enumerated => placed(
                attrs,
                "an item of an ENUMERATED (add `choice` to the enum for a CHOICE)",
                &["name extension"],
                errors,
            ),
            Kind::Numbers if variant.fields.style == Style::Unit => {
                placed(attrs, "a named number", &["name"], errors)
            }
            Kind::Numbers => errors.at(
                variant.ident.span(),
                "a named number has no data: remove it, or mark the variant `unknown`",
            ),
            _ => alternative(container, variant, errors),
        }
    }
    if container.kind != Kind::Open
        && container.known().all(|variant| variant.attrs.extension.is_present())
    {
        errors.at(
            container.input.ident.span(),
            "this enum needs at least one variant that is not an addition",
        );
    }
    at_most_one_unknown(container.variants.iter().map(|variant| &variant.attrs), errors);
    distinct(container.known().map(|variant| (variant.identifier(), variant.ident.span())), errors);
    if container.kind == Kind::Open && !container.is_keyless() {
        distinct_keys(container, errors);
    }
}

fn unknown_variant(kind: Kind, variant: &Variant<'_>, errors: &mut Errors) {
    placed(&variant.attrs, "an `unknown` variant", &["unknown"], errors);
    match variant.fields.single() {
        Some(field) if variant.fields.all.len() == 1 => {
            placed(&field.attrs, "what an `unknown` variant holds", &[], errors)
        }
        _ => {
            let holds = match kind {
                Kind::Choice => "UnknownAlternative",
                Kind::Enumerated => "UnknownItem",
                Kind::Numbers => "i64",
                _ => "Any",
            };
            errors.at(
                variant.ident.span(),
                format!("an `unknown` variant holds one value: write `{}({holds})`", variant.ident),
            );
        }
    }
}

/// A variant of a CHOICE or of an open type.
fn alternative(container: &Container<'_>, variant: &Variant<'_>, errors: &mut Errors) {
    let (attrs, fields) = (&variant.attrs, &variant.fields);
    let own = match container.kind {
        Kind::Open if fields.style == Style::Unit => "name key absent",
        Kind::Open if fields.style == Style::Sequence => "name key",
        Kind::Open => "name key xml_name",
        _ => "name extension",
    };
    match fields.style {
        Style::Unit => placed(attrs, "a variant without data", &[own, TAGS], errors),
        Style::Single => {
            placed(attrs, "a variant with data", &[own, TAGS, CONSTRAINTS, "defined_by"], errors);
            single(fields, attrs, errors);
            if let Some(Field { attrs, .. }) = fields.single()
                && attrs.allow.iter().flat_map(|faults| &faults.0).any(|name| name == "long_tags")
            {
                let message = "the enum reads the tag of a variant: put `allow(long_tags)` there";
                errors.at(attrs.span("allow"), message);
            }
        }
        Style::Sequence => {
            placed(attrs, "a variant with fields", &[own, TAGS, SEQUENCE], errors);
            sequence(fields, attrs, container.tags_fields_of(variant), errors);
        }
    }
    if container.kind == Kind::Choice && container.attrs.automatic_tags.is_present() {
        manual_tag(attrs, errors);
        fields.single().into_iter().for_each(|field| manual_tag(&field.attrs, errors));
    }
    if container.kind == Kind::Open && attrs.key.is_none() {
        errors
            .at(variant.ident.span(), "a variant of an `open` enum needs `key = ..`, or `unknown`");
    }
}

/// The text of `tokens`, with each integer in decimal.
fn spelling(tokens: proc_macro2::TokenStream) -> String {
    let spelt = |tree| match tree {
        TokenTree::Group(group) => format!("({})", spelling(group.stream())),
        TokenTree::Literal(literal) => match Lit::new(literal.clone()) {
            Lit::Int(int) => int.base10_digits().to_owned(),
            _ => literal.to_string(),
        },
        other => other.to_string(),
    };
    tokens.into_iter().map(spelt).collect()
}

/// Only keys that are spelt alike can be compared here. Const evaluation compares plain values.
fn distinct_keys(container: &Container<'_>, errors: &mut Errors) {
    let mut seen = std::collections::BTreeSet::new();
    for variant in container.known().filter(|variant| variant.attrs.key.is_some()) {
        if variant.keys().is_empty() {
            errors.at(variant.attrs.span("key"), "this list of keys is empty: give at least one");
        }
        for key in variant.keys() {
            let message = match ungrouped(key) {
                Expr::Tuple(it) if it.elems.is_empty() => {
                    "if several variants have the key `()`, all must, and one more must be `unknown`"
                }
                _ => "an earlier variant already has this key: remove one",
            };
            if !seen.insert(spelling(quote::quote!(#key))) {
                errors.at(syn::spanned::Spanned::span(key), message);
            }
        }
    }
}
