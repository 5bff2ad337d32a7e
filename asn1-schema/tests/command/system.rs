//! `asn1` beside OpenSSL, and on a terminal.

use std::process::Command;

use crate::{PROGRAM, dump, run};

const BUNDLE: &str = "/etc/ssl/certs/ca-certificates.crt";

#[derive(Debug, PartialEq)]
struct Element {
    offset: usize,
    depth: usize,
    header: usize,
    len: usize,
    tag: String,
}

/// The elements of one block of our tree, each with whether it is said to encapsulate another.
fn ours(block: &str) -> Vec<(Element, bool)> {
    let margin = block.find("SEQUENCE").unwrap();
    let element = |line: &str| {
        let (columns, text) = line.split_at(margin);
        let mut numbers = columns.split([' ', '+']).filter_map(|number| number.parse().ok());
        let words = text.trim_start();
        let in_name = |word: &&str| ["STRING", "IDENTIFIER"].contains(word);
        let mut name = words.split(' ');
        let tag = name.next()?.to_owned() + name.next().filter(in_name).unwrap_or("");
        let element = Element {
            offset: numbers.next()?,
            depth: (text.len() - words.len()) / 2,
            header: numbers.next()?,
            len: numbers.next()?,
            tag: tag.to_uppercase(),
        };
        Some((element, line.ends_with("(encapsulates)")))
    };
    block.lines().filter_map(element).collect()
}

/// Reads lines like `    4:d=1  hl=4 l=1467 cons: SEQUENCE`.
fn asn1parse(der: &[u8]) -> Vec<Element> {
    let (status, output, errors) =
        run(Command::new("openssl").args(["asn1parse", "-inform", "der"]), der);
    assert_eq!(status, Some(0), "{errors}");
    let element = |line: &str| {
        let (numbers, rest) = line.split_once("cons:").or_else(|| line.split_once("prim:"))?;
        let mut numbers = numbers.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse);
        let name = rest.split(':').next()?.replace("[HEX DUMP]", "").replace(' ', "");
        let tag = match &*name {
            "OBJECT" => "OBJECTIDENTIFIER",
            "T61STRING" => "TELETEXSTRING",
            name => name.trim_start_matches("cont"),
        };
        let [offset, depth, header, len] = [(); 4].map(|()| numbers.next().unwrap());
        Some(Element { offset, depth, header, len, tag: tag.to_owned() })
    };
    String::from_utf8_lossy(&output).lines().filter_map(element).collect()
}

#[test]
#[ignore = "needs openssl and the system's CA bundle"]
fn the_system_bundle_has_the_structure_that_openssl_reads() {
    let (status, tree, errors) = dump(BUNDLE, "");
    assert_eq!((status, &*errors), (Some(0), ""));
    let trees: Vec<_> = tree.split("CERTIFICATE at line").skip(1).collect();
    let file = std::fs::read_to_string(BUNDLE).unwrap();
    let blocks = pem::parse_many(file).unwrap();
    assert!(blocks.len() > 50 && trees.len() == blocks.len());
    let (mut compared, mut nested) = (0, 0);
    for (tree, block) in trees.iter().zip(blocks) {
        let der = block.into_contents();
        let ours = ours(tree.split_once('\n').unwrap().1);
        // OpenSSL does not look into strings, so it gets their contents after the certificate.
        let mut pieces = vec![(0, 0, der.len())];
        for (string, _) in ours.iter().filter(|(_, encapsulates)| *encapsulates) {
            let unused_bits = usize::from(string.tag == "BITSTRING");
            let start = string.offset + string.header + unused_bits;
            pieces.push((start, string.depth + 1, string.len - unused_bits));
        }
        let joined: Vec<u8> =
            pieces.iter().flat_map(|(start, _, len)| &der[*start..][..*len]).copied().collect();
        let mut theirs = asn1parse(&joined);
        let (mut rest, mut from, mut piece) = (pieces.iter(), 0, (0, 0, 0));
        for element in &mut theirs {
            if element.depth == 0 {
                (from, piece) = (element.offset, *rest.next().unwrap());
            }
            element.offset = element.offset - from + piece.0;
            element.depth += piece.1;
        }
        theirs.sort_by_key(|element| element.offset);
        assert_eq!(ours.into_iter().map(|(element, _)| element).collect::<Vec<_>>(), theirs);
        // Every root has at least one extension or an RSA key.
        assert!(pieces.len() > 1, "{tree}");
        (compared, nested) = (compared + theirs.len(), nested + pieces.len() - 1);
    }
    println!("{} certificates, {compared} elements, {nested} strings opened", trees.len());
}

/// What `asn1` shows on a terminal, with `before` in front of its name.
fn on_a_terminal(before: &str, arguments: &str) -> String {
    let mut script = Command::new("script");
    script.args(["-qec", &format!("{before} '{PROGRAM}' {arguments}"), "/dev/null"]);
    script.env("TERM", "xterm").env_remove("NO_COLOR").env_remove("CLICOLOR");
    let (status, output, errors) = run(script.current_dir(env!("CARGO_MANIFEST_DIR")), b"");
    assert_eq!(status, Some(0), "{errors}");
    String::from_utf8(output).unwrap()
}

#[test]
#[ignore = "needs script"]
fn a_terminal_gets_colour_unless_no_color_is_set_and_hex_in_place_of_binary() {
    assert!(on_a_terminal("echo 0500 |", "dump").contains("\x1b[36mNULL\x1b[0m"));
    assert_eq!(on_a_terminal("echo 0500 | NO_COLOR=1", "dump"), "0  2+0    NULL\r\n");
    let convert = "convert --schema tests/command/types.asn --type Int --from jer --to der";
    assert_eq!(on_a_terminal("echo 27 |", convert), "02011b\r\n");
}

#[test]
#[ignore = "needs script"]
fn a_terminal_gets_a_progress_bar_that_is_cleared_at_the_end() {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    std::io::Write::write_all(&mut file, b"\x02\x01\x07\x02\x01\x09").unwrap();
    let convert = "convert --schema tests/command/types.asn --type Int --from der --to jer --many";
    let path = file.path().display();
    for (before, after, bar) in
        [("", path.to_string(), "6 B of 6 B"), ("echo 020107 |", String::new(), "7 B read")]
    {
        let shown = on_a_terminal(before, &format!("{convert} {after} >/dev/null"));
        assert!(shown.contains(bar) && shown.ends_with("\x1b[2K"), "{shown:?}");
    }
}
