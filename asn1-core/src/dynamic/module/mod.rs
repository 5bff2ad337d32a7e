//! Prints a schema as one ASN.1 module (X.680).
//!
//! `types` and `objects` call each other, as a type holds object sets and those hold types.

mod braces;
mod constraints;
mod embedded;
mod leaves;
mod objects;
mod printer;
mod references;
mod site;
mod tagged;
mod types;

use alloc::{format, string::String};

use super::names::Names;
use super::tables::Tables;
use printer::{Printer, Reference};
use site::Site;

pub(super) fn print(t: &Tables) -> String {
    // Under AUTOMATIC TAGS there is no way to write a type whose members have no tags.
    let mut printer = Printer::new(t, true);
    let mut body = printer.assignments();
    if printer.automatic_suits != Some(true) {
        printer = Printer::new(t, false);
        body = printer.assignments();
    }
    let name =
        Names::default().claim(t.named.first().map_or("Empty", |first| t.name(first.module)));
    let tags = if printer.automatic { "AUTOMATIC" } else { "IMPLICIT" };
    format!("{name} DEFINITIONS {tags} TAGS ::= BEGIN\n\n{body}END\n")
}

impl Printer<'_> {
    fn assignments(&mut self) -> String {
        let (mut text, mut index) = (String::new(), 0);
        while let Some(Reference { name, ty }) = self.references.get(index).cloned() {
            let hint = self.notes.derives.get(&index).copied();
            let site = Site { defines: Some(index), hint, ..Site::new(&name, 0) };
            text += &format!("{name} ::= {}\n\n", self.written_type(&ty, site));
            text.extend(self.objects.drain(..));
            index += 1;
        }
        text
    }
}
