//! Whether an attribute is a word, has a value or has a list, with an example for when it is not.

use darling::ast::NestedMeta;
use syn::{Expr, Lit, Meta};

const WORDS: &str = "automatic_tags set set_of choice integer bits named_bits in_arena \
                     keep_trailing_zeros extensible extension extension_group unknown absent skip hot \
                     flatten whole_seconds recursive";

/// What is wrong with the form of `item`, whose name is `name`.
pub fn refusal(name: &str, item: &NestedMeta) -> Option<String> {
    let meta = match item {
        NestedMeta::Meta(meta) => Some(meta),
        NestedMeta::NameValueInvalidExpr(_) => None,
        NestedMeta::Lit(_) => {
            return Some("a value needs the name of an attribute, as in `implicit = 0`".to_owned());
        }
    };
    let is_word = matches!(meta, Some(Meta::Path(_)));
    let is_list = matches!(meta, Some(Meta::List(_)));
    if WORDS.split(' ').any(|word| word == name) {
        return (!is_word)
            .then(|| format!("`{name}` takes no value: write it alone, or remove it"));
    }
    if name == "each" {
        return (!is_list)
            .then(|| "`each` takes attributes, as in `each(range = 0..=7)`".to_owned());
    }
    if name == "allow" {
        return (!is_list).then(|| "`allow` takes faults, as in `allow(characters)`".to_owned());
    }
    let example = match name {
        "implicit" | "explicit" | "bit" | "default" | "key" => "1",
        "string" => "ia5",
        "real" => "binary32",
        "predefined" => "oid!(\"1.2.3\")",
        "open" => "KeyType",
        "defined_by" => "key_field",
        "via" => "WireType",
        "with" => "some_module",
        "validate" => "Self::check",
        "name" => "\"some-name\"",
        "xml_name" | "xml_item" => "\"SomeType\"",
        "settings" => "\"Basic=Date Date=YM\"",
        "crate" => "path::to::asn1_core",
        _ => return None,
    };
    if is_list || (is_word && !matches!(name, "default" | "open")) {
        return Some(format!("`{name}` takes a value after `=`, as in `{name} = {example}`"));
    }
    // The other values that cannot be strings are refused where they are parsed.
    let is_quoted = matches!(meta, Some(Meta::NameValue(pair))
        if matches!(super::ungrouped(&pair.value), Expr::Lit(value) if matches!(value.lit, Lit::Str(_))));
    (is_quoted && matches!(name, "bit" | "predefined" | "validate"))
        .then(|| format!("`{name}` takes no string: remove the quotes"))
}
