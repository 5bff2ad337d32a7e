//! Keeps the sessions in the manual of the `asn1` command true.

use std::process::Command;
use std::{env, fs};

use asn1_core_suite::built;

const PAGE: &str = include_str!("../../docs/command.md");

fn blocks(language: &str) -> impl Iterator<Item = &'static str> {
    PAGE.split("```").filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn each_command_of_the_manual_gives_the_output_that_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("reading.asn"), blocks("asn1").next().unwrap()).unwrap();
    // Beside an example, cargo takes the features of the tests, and so builds nothing again.
    let program = built(&["--bin", "asn1", "--example", "quickstart"], "asn1");
    let programs = program.parent().unwrap();
    let path = format!("{}:{}", programs.display(), env::var("PATH").unwrap());
    let sessions: String = blocks("console").flat_map(|block| ["\n", block.trim_end()]).collect();
    let steps: Vec<_> = sessions.split("\n$ ").skip(1).collect();
    assert!(steps.len() > 5);
    for step in steps {
        let step = step.replace("\\\n", "");
        let (command, expected) = step.split_once('\n').unwrap_or((&step, ""));
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &path);
        let output = shell.current_dir(&folder).output().unwrap().stdout;
        assert_eq!(String::from_utf8(output).unwrap().trim_end(), expected, "{command}");
    }
}
