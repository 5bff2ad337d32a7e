//! The size of asn1c's BER codec for a schema.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use harness::protocol::Protocol;
use regex_lite::Regex;

use crate::whole::size;

/// The type of X.690 8.18, which asn1c lacks, and the end of the module that it is added to.
const EXTERNAL: &str = "AnExternal ::= [UNIVERSAL 8] IMPLICIT SEQUENCE {
    direct OBJECT IDENTIFIER OPTIONAL, indirect INTEGER OPTIONAL, descriptor ObjectDescriptor OPTIONAL,
    encoding CHOICE { single [0] EXPLICIT ANY, octets [1] IMPLICIT OCTET STRING, bits [2] IMPLICIT BIT STRING } }
END";

const FLAGS: &str = "-Os -w -s -I. -ffunction-sections -fdata-sections \
    -fno-asynchronous-unwind-tables -Wl,--gc-sections -o program";

/// The bytes of a stripped C program that decodes and encodes the protocol's roots, or that does
/// nothing without a protocol; `None` if it does not compile. It is built in a folder under `files`.
pub fn program_size(files: &Path, protocol: Option<&Protocol>) -> Result<Option<f64>> {
    let folder = files.join("asn1c");
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fs::create_dir(&folder)?;
    let succeeds = |command: &mut Command| -> Result<bool> {
        let missing = format!("cannot run {}", command.get_program().display());
        Ok(command.current_dir(&folder).output().context(missing)?.status.success())
    };

    let (mut declarations, mut calls) = (String::new(), String::new());
    if let Some(protocol) = protocol {
        eprintln!("Building {} with asn1c", protocol.name);
        let mut asn1c = Command::new("asn1c");
        asn1c.arg("-fcompound-names");
        for file in protocol.files()? {
            let name = file.file_name().context("a schema has no name")?;
            fs::write(folder.join(name), with_external(&fs::read(&file)?)?)?;
            asn1c.arg(name);
        }
        if !succeeds(&mut asn1c)? {
            return Ok(None);
        }
        declarations += "#include <asn_application.h>\n";
        for root in protocol.roots().map(|root| format!("asn_DEF_{}", root.replace('-', "_"))) {
            declarations += &format!("extern asn_TYPE_descriptor_t {root};\n");
            calls += &format!("sum += ber_decode(0, &{root}, &value, words[0], count).code;\n");
            calls += &format!("sum += der_encode(&{root}, value, 0, 0).encoded;\n");
        }
    }
    let head = "int main(int count, char **words) { int sum = 0; void *value = 0;";
    fs::write(folder.join("main.c"), format!("{declarations}{head}\n{calls}return sum; }}\n"))?;

    let mut sources = Vec::new();
    for entry in fs::read_dir(&folder)? {
        sources.push(entry?.file_name().to_string_lossy().into_owned());
    }
    sources.retain(|name| name.ends_with(".c") && name != "converter-sample.c");
    sources.sort();
    let built = succeeds(Command::new("cc").args(FLAGS.split(' ')).args(sources).arg("-lm"))?;
    built.then(|| size(&folder.join("program"))).transpose()
}

fn with_external(schema: &[u8]) -> Result<String> {
    let text = String::from_utf8_lossy(schema);
    let uses = Regex::new(r"\bEXTERNAL\b")?;
    if !uses.is_match(&text) {
        return Ok(text.into());
    }
    Ok(Regex::new(r"(?m)^END\b")?.replace(&uses.replace_all(&text, "AnExternal"), EXTERNAL).into())
}
