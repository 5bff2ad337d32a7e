//! The attributes of other ASN.1 crates, and what to write in their place.

/// How to mend a type that has the attribute `name`, if that is another crate's.
pub fn advice(name: &str) -> Option<String> {
    let instead = match name {
        "tag" => return Some(TAG.to_owned()),
        "optional" => return Some(OPTIONAL.to_owned()),
        "delegate" | "enumerated" | "constructed" => {
            return Some(format!("the Rust type already says this: remove `{name}`"));
        }
        "context_specific" | "application" | "private" | "tag_mode" => {
            "`implicit = 0`, `explicit = application(1)` or the like"
        }
        "value" => "`range = 0..=7`",
        "from" => "`alphabet = 'a'..='z'`",
        "type" => "`string = ia5`",
        "extension_addition" => "`extension`",
        "extension_addition_group" => "`extension_group`",
        "identifier" | "rename" => "`name = \"some-name\"`",
        "crate_root" => "`crate = path`",
        _ => return None,
    };
    Some(format!("there is no attribute `{name}`: write {instead}"))
}

const TAG: &str = "libraries disagree on what `tag` means: write `implicit` or `explicit`";
const OPTIONAL: &str = "an `Option` is OPTIONAL by itself: remove `optional`";
