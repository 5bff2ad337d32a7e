//! Types that hold no other, and constraints.

use alloc::{format, string::String, string::ToString, vec::Vec};

use super::{Printer, braces};
use crate::dynamic::Value;
use crate::dynamic::tables::{Body, Enumeration, Node};
use crate::spec::{Interval, Kind, Wide};

impl Printer<'_> {
    pub(super) fn leaf(&self, index: u32, level: usize) -> String {
        let node = &self.t.nodes[index as usize];
        let name = self.t.universal_tag(index).universal_name();
        let mut text = String::from(name.unwrap_or("TYPE-IDENTIFIER.&Type"));
        let labels = self.notes.labels.get(&index).into_iter().flatten();
        let mut labels: Vec<_> = labels.map(|(name, number)| format!("{name}({number})")).collect();
        match &node.body {
            Body::Enumerated(all) => labels = self.items(all),
            // It takes a name to say that trailing zeros mean nothing (X.680 22.7).
            Body::Bits if node.constraints.named_bits && labels.is_empty() => {
                labels.push("bit0(0)".into());
            }
            Body::Bits if !node.constraints.named_bits && !labels.is_empty() => {
                text += &format!(" /* {} */", core::mem::take(&mut labels).join(", "));
            }
            _ => {}
        }
        if !labels.is_empty() {
            text += &format!(" {}", braces(&labels, level, true));
        }
        let constraints = match node.constraints.kind {
            Kind::Integer => Vec::from_iter(self.bounds(node, Interval::ALL)),
            _ => self.size(node).into_iter().chain(self.alphabet(node)).collect(),
        };
        if !constraints.is_empty() {
            text += &format!(" ({})", constraints.join(" ^ "));
        }
        text
    }

    fn items(&self, all: &Enumeration) -> Vec<String> {
        let named = all.items.of(&self.t.item_names).iter().zip(all.items.of(&self.t.items));
        let mut items: Vec<_> = named
            .map(|(name, item)| match self.t.name(*name) {
                name if all.dense => name.into(),
                name => format!("{name}({})", item.value),
            })
            .collect();
        if all.extensible {
            items.insert(all.roots.into(), "...".into());
        }
        items
    }

    pub(super) fn size(&self, node: &Node) -> Option<String> {
        self.bounds(node, Interval::SIZES).map(|sizes| format!("SIZE ({sizes})"))
    }

    /// The values or sizes of `node`, unless they are simply `all`.
    fn bounds(&self, node: &Node, all: Interval) -> Option<String> {
        let (c, union) = (&node.constraints, node.union.of(&self.t.intervals));
        let root = if union.is_empty() { &[c.bounds] } else { union };
        let ranges = root.iter().map(|Interval { lo, hi }| match lo.is(*hi) {
            true => number(*lo),
            false => format!("{}..{}", number(*lo), number(*hi)),
        });
        (c.extensible || root != [all]).then(|| element_set(ranges.collect(), c.extensible))
    }

    fn alphabet(&self, node: &Node) -> Option<String> {
        let (mut ranges, mut listed) = (Vec::new(), String::new());
        for run in node.alphabet.of(&self.t.intervals) {
            let (lo, hi) = (run.lo.low() as u32, run.hi.low() as u32);
            if hi - lo < 4 && is_plain(lo) && is_plain(hi) {
                listed.extend((lo..=hi).filter_map(char::from_u32));
            } else if lo == hi {
                ranges.push(character(lo, node));
            } else {
                ranges.push(format!("{}..{}", character(lo, node), character(hi, node)));
            }
        }
        ranges.extend((!listed.is_empty()).then(|| quoted(&listed)));
        let extensible = node.constraints.alphabet_extensible;
        (!ranges.is_empty()).then(|| format!("FROM ({})", element_set(ranges, extensible)))
    }
}

/// A DEFAULT. In decimal, a REAL would be another abstract value than the one of base 2 that is sent.
pub(super) fn constant(value: &Value<'_>) -> String {
    match *value {
        Value::Real(real) if real.is_normal() => {
            let (bits, sign) = (real.to_bits(), if real < 0.0 { "-" } else { "" });
            let mantissa = bits & ((1 << 52) - 1) | 1 << 52;
            let zeros = mantissa.trailing_zeros();
            let exponent = (bits >> 52 & 0x7ff) as i32 - 1075 + zeros as i32;
            format!("{{ mantissa {sign}{}, base 2, exponent {exponent} }}", mantissa >> zeros)
        }
        _ => value.to_string(),
    }
}

fn element_set(elements: Vec<String>, extensible: bool) -> String {
    elements.join(" | ") + if extensible { ", ..." } else { "" }
}

fn number(number: Wide) -> String {
    match (number.is_finite(), number.is_negative()) {
        (true, true) => (number.low() as i128).to_string(),
        (true, false) => number.low().to_string(),
        (false, true) => "MIN".into(),
        (false, false) => "MAX".into(),
    }
}

fn is_plain(code: u32) -> bool {
    (0x20..0x7f).contains(&code)
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// X.680 41.8: any but a plain character is given by its place in the code table.
fn character(code: u32, node: &Node) -> String {
    let [group, plane, row, cell] = code.to_be_bytes();
    if is_plain(code) {
        quoted(&char::from(cell).to_string())
    } else if node.constraints.charset.multiplier() == Some(1) {
        format!("{{{}, {}}}", cell >> 4, cell & 15)
    } else {
        format!("{{{group}, {plane}, {row}, {cell}}}")
    }
}
