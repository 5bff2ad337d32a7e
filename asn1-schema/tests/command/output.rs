//! What `import -o` does to the place that it names.

use std::fs::{self, File, Permissions};
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use tempfile::TempDir;

use crate::{asn1, run};

fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.asn"), "M DEFINITIONS ::= BEGIN T ::= NULL END").unwrap();
    folder
}

fn import(folder: &TempDir, output: &str) -> Command {
    let mut command = asn1("import m.asn -o");
    command.arg(output).current_dir(folder);
    command
}

fn code(folder: &TempDir) -> String {
    String::from_utf8(run(&mut import(folder, "-"), b"").1).unwrap()
}

#[test]
fn a_read_only_file_is_refused_and_another_keeps_its_permissions() {
    let folder = folder();
    let file = folder.path().join("out.rs");
    fs::write(&file, "before").unwrap();
    for (mode, status, contents) in [(0o444, 1, "before"), (0o640, 0, &code(&folder))] {
        fs::set_permissions(&file, Permissions::from_mode(mode)).unwrap();
        let (found, _, errors) = run(&mut import(&folder, "out.rs"), b"");
        assert_eq!(
            (found, errors.contains("out.rs: it is read-only")),
            (Some(status), status == 1)
        );
        assert_eq!(fs::read_to_string(&file).unwrap(), contents);
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, mode);
    }
}

#[test]
fn links_are_followed_to_a_file_that_is_not_there_yet() {
    let folder = folder();
    fs::create_dir(folder.path().join("src")).unwrap();
    let links = [
        ("out.rs", "src/next.rs"),
        ("src/next.rs", "new.rs"),
        ("lost", "gone/new.rs"),
        ("loop", "loop"),
    ];
    for (link, target) in links {
        symlink(target, folder.path().join(link)).unwrap();
    }
    for (output, status) in [("out.rs", 0), ("lost", 1), ("loop", 1)] {
        assert_eq!(run(&mut import(&folder, output), b"").0, Some(status), "{output}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("src/new.rs")).unwrap(), code(&folder));
    assert!(links.iter().all(|(link, _)| folder.path().join(link).is_symlink()));
}

#[test]
fn a_descriptor_is_written_where_its_owner_left_off() {
    let folder = folder();
    for (output, appends) in [("/dev/stdout", true), ("/dev/fd/1", false), ("/dev/stderr", true)] {
        let path = folder.path().join("log");
        File::create(&path).unwrap();
        let mut log = File::options().write(true).append(appends).open(&path).unwrap();
        write!(log, "before").unwrap();
        let mut command = import(&folder, output);
        command.stdout(log.try_clone().unwrap()).stderr(log.try_clone().unwrap());
        assert!(command.status().unwrap().success());
        write!(log, "after").unwrap();
        assert_eq!(fs::read_to_string(path).unwrap(), format!("before{}after", code(&folder)));
    }
}
