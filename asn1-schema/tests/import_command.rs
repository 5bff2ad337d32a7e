//! `asn1 import` as a user calls it.

#![cfg(feature = "cli")]

use std::fs;
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// A folder with `schemas/a.asn` and `schemas/more/b.ASN1`, beside files that are no schemas.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("schemas/more")).unwrap();
    for (name, text) in [
        (
            "schemas/a.asn",
            "A DEFINITIONS ::= BEGIN IMPORTS U FROM B; T ::= SEQUENCE OF U  R ::= IA5String (PATTERN \"a\") END",
        ),
        ("schemas/more/b.ASN1", "B DEFINITIONS ::= BEGIN U ::= BOOLEAN END"),
        ("schemas/README.md", "Not a schema."),
        ("schemas/._a.asn", "\0\u{5}"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn command(folder: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_asn1"));
    command.current_dir(folder).arg("import").args(arguments.split_whitespace());
    command
}

fn run(folder: &TempDir, arguments: &str) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = command(folder, arguments).output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

#[test]
fn code_goes_to_standard_output_and_warnings_to_standard_error() {
    let (status, code, warnings) = run(&folder(), "schemas");
    assert_eq!(status, Some(0));
    assert!(code.contains("pub struct T(pub Vec<b::U>);"), "{code}");
    assert!(
        warnings.starts_with("warning: the constraint `(PATTERN \"a\")` is not enforced"),
        "{warnings}"
    );
}

#[test]
fn options_shape_the_file_that_is_written() {
    let folder = folder();
    let outcome =
        run(&folder, "schemas ./schemas/a.asn -o out.rs --memory arena --root T --derive Hash");
    assert_eq!(outcome, (Some(0), String::new(), String::new()));
    let code = fs::read_to_string(folder.path().join("out.rs")).unwrap();
    assert!(
        code.contains("pub struct T<'a>(pub &'a [b::U]);")
            && code.contains("Hash")
            && !code.contains("struct R"),
        "{code}"
    );
}

#[test]
fn an_error_leaves_the_output_file_untouched() {
    let folder = folder();
    fs::write(folder.path().join("out.rs"), "before").unwrap();
    let (status, _, errors) = run(&folder, "schemas/a.asn -o out.rs");
    assert_eq!(status, Some(1));
    assert!(
        errors.contains("the module `B` is not in the files given")
            && errors.contains("a.asn:1:40"),
        "{errors}"
    );
    assert_eq!(fs::read_to_string(folder.path().join("out.rs")).unwrap(), "before");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn files_that_cannot_be_used_are_named() {
    let folder = folder();
    fs::create_dir(folder.path().join("empty")).unwrap();
    for (arguments, expected) in [
        ("missing.asn", "cannot read missing.asn"),
        ("empty", "empty holds no .asn or .asn1 file"),
        ("schemas/README.md", "expected `DEFINITIONS`"),
        ("schemas -o missing/out.rs", "cannot write missing/out.rs"),
        ("schemas -o schemas/a.asn", "it is one of the schemas"),
    ] {
        let (status, _, errors) = run(&folder, arguments);
        assert!(status == Some(1) && errors.contains(expected), "{arguments}: {errors}");
    }
}

#[test]
fn a_wrong_call_exits_with_2() {
    for arguments in ["", "schemas --memory stack", "schemas --capacity 0"] {
        assert_eq!(run(&folder(), arguments).0, Some(2), "{arguments}");
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (folder, (reader, writer)) = (folder(), std::io::pipe().unwrap());
    drop(reader);
    let output = command(&folder, "schemas --root T")
        .stdout(writer)
        .stderr(Stdio::piped())
        .output()
        .unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn dynamic_writes_a_blob_from_which_the_interpreter_decodes() {
    let folder = tempfile::tempdir().unwrap();
    let module = "M DEFINITIONS ::= BEGIN  T ::= SEQUENCE { a INTEGER (32..92), b BOOLEAN }  END";
    fs::write(folder.path().join("m.asn"), module).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_asn1"));
    let output = command.args(["import", "--dynamic"]).arg(folder.path()).output().unwrap();
    let file = syn::parse_file(std::str::from_utf8(&output.stdout).unwrap()).unwrap();
    let [syn::Item::Static(item)] = &file.items[..] else { panic!("not one static") };
    let syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::ByteStr(blob), .. }) = &*item.expr else {
        panic!("not a byte string")
    };
    assert_eq!(item.ident, "SCHEMA");
    let schema = asn1_core::dynamic::Schema::from_bytes(&blob.value()).unwrap();
    let value = schema.get("T").unwrap().decode::<asn1_core::Uper>(&[0x06]).unwrap();
    assert_eq!(value.to_string(), "{ a 33, b TRUE }");
}

/// A folder with the schema `kept.asn`.
fn with_members_to_keep() -> TempDir {
    let folder = folder();
    fs::write(folder.path().join("kept.asn"), include_str!("kept.asn")).unwrap();
    folder
}

#[test]
fn keep_wraps_the_members_that_it_names() {
    let folder = with_members_to_keep();
    for (arguments, expected) in [
        ("open=lazy", "pub value: Lazy<Ies>,"),
        ("open=lazy --keep Field.value=raw", "pub value: WithRaw<Ies>,"),
        ("Message.value=lazy --memory arena", "pub value: Lazy<Ies<'a>, &'a [u8]>,"),
        ("Kept.Signed.inner=secret,Signed.inner=bytes", "pub inner: Secret<Vec<u8>>,"),
        ("Vault.signed=raw,Signed.key=secret", "pub signed: WithRaw<Signed, Secret<Vec<u8>>>,"),
        ("Signed.later.mode=raw", "pub mode: Option<WithRaw<Body>>,"),
    ] {
        let (status, code, warnings) = run(&folder, &format!("kept.asn --keep {arguments}"));
        assert!(status == Some(0) && code.contains(expected), "{arguments}: {warnings}{code}");
        assert_eq!(warnings.contains("is not applied"), arguments.contains("mode"), "{warnings}");
    }
}

#[test]
fn a_secret_member_is_secret_where_components_of_copies_it() {
    let folder = folder();
    let schema = "M DEFINITIONS AUTOMATIC TAGS ::= BEGIN
        Key ::= SEQUENCE { d OCTET STRING (CONTAINING INTEGER) }
        Pair ::= SEQUENCE { id INTEGER, COMPONENTS OF Key }
        Named ::= SEQUENCE { COMPONENTS OF Pair }
        Other ::= SEQUENCE { d OCTET STRING }
    END";
    fs::write(folder.path().join("key.asn"), schema).unwrap();
    for arguments in ["Key.d=bytes,Key.d=secret", "Key.d=bytes,Key.d=secret,Pair.d=secret"] {
        let (_, code, error) = run(&folder, &format!("key.asn --keep {arguments}"));
        let count = |ty| code.matches(&format!("pub d: {ty},")).count();
        assert_eq!((count("Secret<Vec<u8>>"), count("Vec<u8>")), (3, 1), "{error}{code}");
    }
}

#[test]
fn a_secret_is_not_copied_to_check_its_contents() {
    let folder = folder();
    let schema = "M DEFINITIONS ::= BEGIN
        Key ::= SEQUENCE { data OCTET STRING ('020101'H | '020102'H) (CONTAINING INTEGER) } END";
    fs::write(folder.path().join("key.asn"), schema).unwrap();
    for (arguments, is_tried) in [("key.asn", true), ("key.asn --keep Key.data=secret", false)] {
        let (status, code, warnings) = run(&folder, arguments);
        assert_eq!((status, code.contains("fits_contents")), (Some(0), is_tried), "{warnings}");
    }
}

#[test]
fn what_cannot_be_kept_is_refused_with_the_reason() {
    let folder = with_members_to_keep();
    for (arguments, status, reason) in [
        ("Signed.body", 2, "write `Type.member=HOW`"),
        ("Signed.body=late", 2, "lazy, raw, secret or bytes"),
        ("open=lazy --dynamic", 2, "cannot be used with"),
        ("Signed=lazy", 1, "write `Type.member`"),
        ("Singed.body=lazy", 1, "the schema has no type `Singed`"),
        ("Signed.bdoy=lazy", 1, "`Signed` has no member \"bdoy\""),
        ("Signed.level.low=lazy", 1, "`level` has no member \"low\""),
        ("Signed.body=lazy,Signed.body=raw", 1, "named twice"),
        ("open=lazy,open=raw", 1, "named twice"),
        ("open=bytes", 1, "open types can be `lazy` or `raw`"),
        ("Field.id=lazy", 1, "the key of an open type"),
        ("Signed.body=bytes", 1, "a string with `CONTAINING`"),
        ("Signed.body=secret", 1, "a string or an INTEGER"),
        ("Signed.inner=bytes,Signed.inner=secret --memory arena", 1, "cannot wipe"),
    ] {
        let (found, code, error) = run(&folder, &format!("kept.asn --keep {arguments}"));
        assert!(found == Some(status) && error.contains(reason), "{arguments}: {error}");
        assert_eq!(code, "");
    }
}
