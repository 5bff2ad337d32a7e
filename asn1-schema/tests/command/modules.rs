//! Which module an import means, and which warnings are shown.

use std::fs;

use asn1_core::Uper;
use asn1_schema::Import;

use crate::{asn1, run};

/// Three versions in which the number 1 takes 8, 4 and 2 bits, and a module of another name.
const VERSIONS: &str = "
    Common {iso 2 3 1} DEFINITIONS ::= BEGIN Speed ::= INTEGER (0..255) END
    Common {1 2 3 2} DEFINITIONS ::= BEGIN Speed ::= INTEGER (0..15) END
    Common {1 2 3 2 7} DEFINITIONS ::= BEGIN Speed ::= INTEGER (0..3) END
    Useful {1 9} DEFINITIONS ::= BEGIN
        base OBJECT IDENTIFIER ::= {1 member-body(2) 3}  second OBJECT IDENTIFIER ::= {base 2}
    END";

fn importing(imports: &str, ty: &str) -> Import {
    let user = format!("User DEFINITIONS ::= BEGIN IMPORTS {imports}; T ::= {ty} END");
    Import::new().text("versions.asn", VERSIONS).text("user.asn", user)
}

#[test]
fn an_import_is_bound_by_its_identifier() {
    for (imports, ty, one) in [
        ("Speed FROM Common {1 2 3 v(1)}", "Speed", 0x01),
        ("Speed FROM Common {iso member-body 3 2}", "Common.Speed", 0x10),
        ("Speed FROM Common {1 2 3 1} WITH SUCCESSORS", "Speed", 0x10),
        ("Speed FROM Common {1 2 3 2} WITH DESCENDANTS", "Speed", 0x40),
        ("Speed FROM Common second  second FROM Useful", "Speed", 0x10),
        ("Speed FROM Common {base 1}  base FROM Useful {1 9}", "Speed", 0x01),
        ("Speed FROM Old {1 2 3 1}  Speed FROM New {1 2 3 2}", "New.Speed", 0x10),
    ] {
        let (schema, warnings) = importing(imports, ty).load_with_warnings().unwrap();
        let value = schema.get("T").unwrap().decode::<Uper>(&[one]).unwrap();
        assert_eq!((value.to_string(), warnings), ("1".to_owned(), Vec::new()), "{imports}");
    }
}

#[test]
fn versions_of_a_module_get_names_of_their_own_and_are_never_guessed() {
    let import = importing("Speed FROM Common {1 2 3 2}", "Speed");
    assert!(import.generate().unwrap().code().contains("pub type T = common_2::Speed;"));
    assert!(import.root("Common-3.Speed").load().is_ok());
    for imports in ["Speed FROM Common", "Speed FROM Common {1 2 3 9}"] {
        let error = importing(imports, "Speed").load().unwrap_err().to_string();
        assert!(error.contains("{1 2 3 1} and {1 2 3 2} and {1 2 3 2 7}"), "{error}");
    }
}

#[test]
fn an_identifier_copied_from_a_neighbour_gives_way_to_the_name() {
    let other = "Other {1 8} DEFINITIONS ::= BEGIN U ::= NULL END";
    let import = importing("U FROM Other {1 9}", "U").text("other.asn", other);
    let (_, warnings) = import.load_with_warnings().unwrap();
    assert_eq!(warnings[0].message(), "`Other` is imported as {1 9}, but the one given is {1 8}");
}

#[test]
fn convert_shows_the_warnings_of_the_types_that_it_reaches() {
    let folder = tempfile::tempdir().unwrap();
    let schema = r#"Limits {1 2 2} DEFINITIONS ::= BEGIN most INTEGER ::= 9 END
        M DEFINITIONS ::= BEGIN IMPORTS most FROM Limits {1 2 1};
        limit INTEGER ::= most  Count ::= INTEGER (0..limit)  Counts ::= SEQUENCE OF Count
        Words ::= SEQUENCE OF IA5String (PATTERN "a*")  Flags ::= SEQUENCE OF BOOLEAN END"#;
    fs::write(folder.path().join("m.asn"), schema).unwrap();
    for (ty, expected) in [
        (
            "Counts",
            "warning: m.asn:2:51: `Limits` is imported as {1 2 1}, but the one given is {1 2 2}\n",
        ),
        ("Words", "warning: m.asn:4:41: the constraint `(PATTERN \"a*\")` is not enforced\n"),
        ("Flags", ""),
    ] {
        let mut command = asn1("convert --schema m.asn --from jer --to der --hex --type");
        let outcome = run(command.arg(ty).current_dir(&folder), b"[]");
        assert_eq!(outcome, (Some(0), b"3000\n".to_vec(), expected.to_owned()));
    }
}
