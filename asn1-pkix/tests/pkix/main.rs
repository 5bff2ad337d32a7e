//! The tests of asn1-pkix. Those that need `openssl`, the system's CA bundle or `ASN1_CORPUS` run
//! with `cargo test --test pkix -- --ignored`.

mod certificates;
mod corpus;
mod damage;
mod exercise;
mod messages;
mod names;
mod openssl;
mod pem;
mod samples;

/// The bytes of hex with any spaces, in which `{..}` stands for a length and the contents.
fn der(text: &str) -> Vec<u8> {
    let mut levels = vec![Vec::new()];
    for word in text.replace('{', " { ").replace('}', " } ").split_whitespace() {
        let bytes = match word {
            "{" => {
                levels.push(Vec::new());
                continue;
            }
            "}" => {
                let contents = levels.pop().unwrap();
                let length = match u16::try_from(contents.len()).unwrap().to_be_bytes() {
                    [0, low @ ..0x80] => vec![low],
                    [0, low] => vec![0x81, low],
                    [high, low] => vec![0x82, high, low],
                };
                [length, contents].concat()
            }
            digits => base16ct::mixed::decode_vec(digits).unwrap(),
        };
        levels.last_mut().unwrap().extend(bytes);
    }
    levels.concat()
}

fn hex(bytes: impl AsRef<[u8]>) -> String {
    base16ct::lower::encode_string(bytes.as_ref())
}
