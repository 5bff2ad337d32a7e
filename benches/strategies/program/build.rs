//! Imports the folder or file `SCHEMA` for the `ROOTS` (each `Module.Type`), to be coded in `RULES`.
//!
//! With a `BUDGET`, types are marked hot by the `SAMPLES`: a line for each message in aligned PER,
//! with its root and its bytes in hex.

use std::path::PathBuf;
use std::{env, fs};

use asn1_schema::{Import, Memory};
use heck::{ToSnakeCase, ToUpperCamelCase};

fn setting(name: &str) -> String {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).unwrap_or_default()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let (schema, roots, rules) = (setting("SCHEMA"), setting("ROOTS"), setting("RULES"));
    println!("cargo::rustc-link-arg=-Wl,-T,{}/no-unwinding.ld", env!("CARGO_MANIFEST_DIR"));
    let mut import = Import::new().schema(&schema).dynamic(cfg!(feature = "interpreted"));
    let mut calls = String::new();
    for (index, root) in roots.split_whitespace().enumerate() {
        let (module, name) = root.split_once('.').ok_or("a root is Module.Type")?;
        let module = module.to_snake_case();
        let name =
            if cfg!(feature = "rasn") { name.replace('-', "") } else { name.to_upper_camel_case() };
        calls += &format!("root!({index}, {root:?}, schema::{module}::{name}, {rules});");
        import = import.root(root);
    }
    fs::write(out.join("roots.rs"), format!("{{ {calls} }}"))?;

    if cfg!(feature = "arena") {
        import = import.memory(Memory::Arena);
    }
    if let Ok(percent) = setting("BUDGET").parse() {
        import = import.hot_budget(percent);
    }
    for line in setting("SAMPLES").lines() {
        let (root, digits) = line.split_once(' ').ok_or("a sample is a root and its bytes")?;
        import = import.sample::<asn1_core::Aper>(root, hex::decode(digits)?);
    }
    if cfg!(feature = "interpreted") {
        fs::write(out.join("blob"), import.load()?.to_bytes())?;
    }
    if cfg!(any(feature = "typed", feature = "interpreted")) {
        import.generate()?.write(out.join("schema.rs"))?;
    }
    #[cfg(feature = "rasn")]
    generators::rasn(schema.rsplit('/').next().unwrap_or_default());
    Ok(())
}
