//! The rows of `cases.tsv`.

use crate::unhex;

/// What a row asks of its bytes.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Expect {
    /// They are what the value encodes to, and they decode to it.
    Roundtrip,
    /// They decode to the value.
    Accept,
    /// They do not decode.
    Reject,
}

#[derive(Debug)]
pub struct Row {
    pub name: &'static str,
    pub type_name: &'static str,
    pub rule: &'static str,
    pub expect: Expect,
    /// In value notation, or in words if it is large or there is none.
    pub value: &'static str,
    pub bytes: Vec<u8>,
}

/// Every row, in the order of the file.
pub fn rows() -> Vec<Row> {
    let row = |line: &'static str| {
        let cells: Vec<_> = line.split('\t').collect();
        let expect = match cells[3] {
            "roundtrip" => Expect::Roundtrip,
            "accept" => Expect::Accept,
            "reject" => Expect::Reject,
            other => panic!("{other} is not an expectation"),
        };
        Row {
            name: cells[0],
            type_name: cells[1],
            rule: cells[2],
            expect,
            value: cells[4],
            bytes: unhex(cells[5]),
        }
    };
    include_str!("../../cases/cases.tsv").lines().skip(1).map(row).collect()
}
