//! Names that X.680 12 allows.

use alloc::{collections::BTreeSet, format, string::String};

/// X.680 12.38, and the words of 1988 that compilers still know.
const RESERVED: &str = "ABSENT ABSTRACT-SYNTAX ALL ANY APPLICATION AUTOMATIC BEGIN BIT BMPString \
    BOOLEAN BY CHARACTER CHOICE CLASS COMPONENT COMPONENTS CONSTRAINED CONTAINING DATE DATE-TIME \
    DEFAULT DEFINED DEFINITIONS DURATION EMBEDDED ENCODED ENCODING-CONTROL END ENUMERATED EXCEPT \
    EXPLICIT EXPORTS EXTENSIBILITY EXTERNAL FALSE FROM GeneralizedTime GeneralString GraphicString \
    IA5String IDENTIFIER IMPLICIT IMPLIED IMPORTS INCLUDES INSTANCE INSTRUCTIONS INTEGER \
    INTERSECTION ISO646String MACRO MAX MIN MINUS-INFINITY NOT-A-NUMBER NULL NumericString OBJECT \
    ObjectDescriptor OCTET OF OID-IRI OPTIONAL PATTERN PDV PLUS-INFINITY PRESENT PrintableString \
    PRIVATE REAL RELATIVE-OID RELATIVE-OID-IRI SEQUENCE SET SETTINGS SIZE STRING SYNTAX T61String \
    TAGS TeletexString TIME TIME-OF-DAY TRUE TYPE-IDENTIFIER UNION UNIQUE UNIVERSAL \
    UniversalString UTCTime UTF8String VideotexString VisibleString WITH";

fn is_name(name: &str) -> bool {
    name.split('-').all(|word| !word.is_empty() && word.bytes().all(|c| c.is_ascii_alphanumeric()))
}

/// Whether `name` can be that of a member, an item or a number.
pub(super) fn is_identifier(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_lowercase()) && is_name(name)
}

/// Whether `name` can be that of a type or a module.
pub(super) fn is_reference(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_uppercase())
        && is_name(name)
        && !RESERVED.split(' ').any(|word| word == name)
}

/// The words of `text`, each with a capital.
pub(super) fn capitalised(text: &str) -> String {
    let mut name = String::new();
    for word in text.split(|c: char| !c.is_ascii_alphanumeric()) {
        let mut chars = word.chars();
        name.extend(chars.next().map(|first| first.to_ascii_uppercase()));
        name.extend(chars);
    }
    name
}

/// The references of one module.
#[derive(Clone, Default)]
pub(super) struct Names(BTreeSet<String>);

impl Names {
    /// `wish`, or the nearest name that is valid and free.
    pub fn claim(&mut self, wish: &str) -> String {
        let stem = [wish.into(), capitalised(wish), capitalised(wish) + "Type"]
            .into_iter()
            .find(|name| is_reference(name))
            .unwrap_or_else(|| format!("Type{}", capitalised(wish)));
        let (mut name, mut number) = (stem.clone(), 1);
        while !self.0.insert(name.clone()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        name
    }
}
