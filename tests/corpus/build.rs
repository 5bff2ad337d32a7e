//! Imports each set of `ASN1_CORPUS`, and lists the types and rules that its messages need.

use std::collections::BTreeSet;
use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs};

use asn1_schema::{Import, Keep, Memory};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// The sets that `tests/memory.rs` also has in other memory.
const ARENA: &[&str] = &["ieee1609dot2", "its", "ldap", "pkix", "x691-a3"];
/// Each with its capacity. Unbounded lists of unbounded strings grow with the square of it.
const HEAPLESS: &[(&str, u32)] =
    &[("its", 256), ("x691-a1", 16), ("x691-a3", 16), ("x691-a4", 256)];

/// How the name of a file in `published/pki` starts, and its type.
const PKI: &[(&str, &str)] = &[
    ("certificate-", "Certificate"),
    ("crl-", "CertificateList"),
    ("request-", "CertificationRequest"),
    ("ocsp-request-", "OCSPRequest"),
    ("ocsp-response-", "OCSPResponse"),
];

fn main() -> Outcome<()> {
    println!("cargo::rerun-if-env-changed=ASN1_CORPUS");
    let corpus = env::var_os("ASN1_CORPUS").map(PathBuf::from);
    let corpus = corpus.filter(|path| path.is_absolute() && path.join("schemas").is_dir()).ok_or(
        "set ASN1_CORPUS to the absolute path of the folder that holds schemas/ and messages/",
    )?;
    println!("cargo::rerun-if-changed={}", corpus.display());
    for entry in fs::read_dir(corpus.join("schemas"))? {
        let schemas = entry?.path();
        let set = schemas.file_name().unwrap_or_default().to_string_lossy();
        let messages = corpus.join(format!("messages/{set}.tsv"));
        import(
            &set,
            &schemas,
            messages.exists().then(|| fs::read_to_string(messages)).transpose()?,
        )?;
    }
    let published = corpus.join("published");
    import("rfc5912", &published.join("rfc5912"), Some(pki_table(&published.join("pki"))?))?;
    import_published(&published)
}

/// The sets of `folder` that have no table of messages.
fn import_published(folder: &Path) -> Outcome<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?).join("published");
    fs::create_dir_all(&out)?;
    let set = |name| Import::new().schema(folder.join(name));
    let kept = set("rfc5912")
        .root("Certificate")
        .root("PrivateKeyInfo")
        .keep("Certificate.toBeSigned", Keep::Raw)
        .keep("Certificate.signature", Keep::Bytes)
        .keep("PrivateKeyInfo.privateKey", Keep::Secret);
    for (file, import) in [
        ("cdr.rs", set("cdr").root("GPRSRecord")),
        ("its_r2.rs", set("its-r2")),
        ("kept.rs", kept),
        ("tap3.rs", set("tap3")),
        ("tcap_map.rs", set("tcap-map")),
    ] {
        import.generate()?.write(out.join(file))?;
    }
    Ok(())
}

/// The files of `folder` whose names are in [`PKI`], as a table of messages.
fn pki_table(folder: &Path) -> Outcome<String> {
    let mut rows = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if let Some((_, ty)) = PKI.iter().find(|(start, _)| name.starts_with(start)) {
            let hex = base16ct::lower::encode_string(&fs::read(folder.join(&name))?);
            rows.insert(format!("{name}\t{ty}\tder\t{hex}\tsame\n"));
        }
    }
    Ok("name\ttype\trule\thex\tcanonical\n".to_owned() + &String::from_iter(rows))
}

fn import(set: &str, schemas: &Path, messages: Option<String>) -> Outcome<()> {
    let out = PathBuf::from(env::var("OUT_DIR")?).join(set.replace('-', "_"));
    fs::create_dir_all(&out)?;
    let mut import = Import::new().schema(schemas);
    if let Some(table) = messages {
        let (roots, codecs) = roots_and_codecs(schemas, &table)?;
        fs::write(out.join("messages.tsv"), table)?;
        fs::write(out.join("codecs.rs"), codecs)?;
        import = import.text("roots", roots);
    }
    import.generate()?.write(out.join("owned.rs"))?;
    import.clone().dynamic(true).generate()?.write(out.join("dynamic.rs"))?;
    if ARENA.contains(&set) {
        import.clone().memory(Memory::Arena).generate()?.write(out.join("arena.rs"))?;
    }
    if let Some(&(_, capacity)) = HEAPLESS.iter().find(|(name, _)| *name == set) {
        import
            .memory(Memory::Heapless)
            .capacity(capacity)
            .generate()?
            .write(out.join("heapless.rs"))?;
    }
    Ok(())
}

/// An ASN.1 module that names the messages' types `T0`, `T1` and so on, whatever Rust calls them,
/// and the Rust list of their codecs.
fn roots_and_codecs(schemas: &Path, table: &str) -> Outcome<(String, String)> {
    let (schema, _) = Import::new().schema(schemas).load_with_warnings()?;
    let mut needed = BTreeSet::new();
    for row in table.lines().skip(1) {
        let [_, ty, rule, ..] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("too few columns: {row}").into());
        };
        needed.insert((ty, rule));
    }
    let (mut roots, mut codecs) = (String::new(), String::new());
    for (index, (ty, rule)) in needed.into_iter().enumerate() {
        // H.245 has some of the same names as H.225, and CMC as PKCS #10.
        let modules = schema.types().filter(|each| each.name() == ty).map(|each| each.module());
        let module = modules.min_by_key(|module| !["H323-MESSAGES", "PKCS-10"].contains(module));
        let module = module.ok_or(format!("{} has no type {ty}", schemas.display()))?;
        writeln!(roots, "T{index} ::= {module}.{ty}")?;
        let from = rule[..1].to_uppercase() + &rule[1..];
        let to = if rule == "ber" { "Der" } else { &from };
        writeln!(codecs, "({ty:?}, {rule:?}, recode!(T{index}, {from}, {to})),")?;
    }
    Ok((format!("Roots DEFINITIONS ::= BEGIN\n{roots}END"), format!("&[\n{codecs}]")))
}
