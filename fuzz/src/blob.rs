//! The loader of blobs, and the interpreter on whatever schema that admits.
//!
//! An input is eight bytes of a message, and a blob without its checksum.

use asn1_core::Options;
use asn1_core::dynamic::Schema;
use asn1_core_suite::Rule;
use asn1_schema::Import;

use crate::interpreter::CASES;

fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &crc32fast::hash(body).to_be_bytes()].concat()
}

pub fn check(data: &[u8]) {
    let Some((message, body)) = data.split_at_checked(8) else { return };
    let Ok(schema) = Schema::from_bytes(&sealed(body)) else { return };
    Schema::from_bytes(&schema.to_bytes()).expect("a schema loads from its own blob");
    assert!(!schema.to_asn1().is_empty());
    for ty in schema.types().take(8) {
        let ty = ty.options(Options::new().max_depth(16).max_memory(1 << 14));
        for (rule, len) in Rule::ALL.iter().flat_map(|&rule| [1, 3, 8].map(|len| (rule, len))) {
            if let Ok(value) = rule.decode_value(ty, &message[..len]) {
                Rule::ALL.iter().for_each(|other| drop(other.encode_value(ty, &value)));
            }
        }
    }
}

pub fn seeds() -> Vec<Vec<u8>> {
    let import = Import::new().text("cases.asn", CASES);
    let seed = |name: String| {
        let blob = import.clone().root(&name).load().unwrap().to_bytes();
        let body = &blob[..blob.len() - 4];
        assert_eq!(sealed(body), blob);
        [b"\x30\x06\x80\x01\x01\x81\x01\xff", body].concat()
    };
    let schema = import.load().unwrap();
    schema.types().map(|ty| format!("{}.{}", ty.module(), ty.name())).map(seed).collect()
}
