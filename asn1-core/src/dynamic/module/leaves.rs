//! Types that hold no other.

use alloc::{format, string::String, string::ToString, vec::Vec};

use super::braces::braces;
use super::constraints;
use super::printer::Printer;
use crate::dynamic::Value;
use crate::dynamic::tables::{Body, Enumeration};
use crate::spec::RealForm;

impl Printer<'_> {
    pub(super) fn leaf(&self, index: u32, level: usize) -> String {
        let node = &self.t.nodes[index as usize];
        let name = self.t.universal_tag(index).universal_name();
        let mut text = String::from(name.unwrap_or("TYPE-IDENTIFIER.&Type"));
        let labels = self.notes.labels.get(&index).into_iter().flatten();
        let mut labels: Vec<_> = labels.map(|(name, number)| format!("{name}({number})")).collect();
        match &node.body {
            Body::Enumerated(all) => labels = self.items(all),
            Body::Time(_) => return text + &settings(node.constraints.settings()),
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
        let mut room = None;
        let c = self.t.constraints(node, &mut room);
        text + &constraints::of(c)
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
}

/// A DEFAULT. In decimal, a REAL is another abstract value than the one of base 2.
pub(super) fn constant(value: &Value<'_>, form: RealForm) -> String {
    match *value {
        Value::Real(real) if real.is_normal() && !matches!(form, RealForm::Decimal(_)) => {
            let (bits, sign) = (real.to_bits(), if real < 0.0 { "-" } else { "" });
            let mantissa = bits & ((1 << 52) - 1) | 1 << 52;
            let zeros = mantissa.trailing_zeros();
            let exponent = (bits >> 52 & 0x7ff) as i32 - 1075 + zeros as i32;
            format!("{{ mantissa {sign}{}, base 2, exponent {exponent} }}", mantissa >> zeros)
        }
        _ => value.to_string(),
    }
}

/// X.680 51.10: the constraints that leave these settings of a TIME.
fn settings(all: crate::types::iso::Settings) -> String {
    let (all, mut fixed, mut unions) = (format!("{all}"), Vec::new(), String::new());
    for pair in all.split(' ') {
        match pair.split_once('=') {
            Some((name, any)) if any.contains('|') => {
                let each: Vec<_> =
                    any.split('|').map(|one| format!("SETTINGS \"{name}={one}\"")).collect();
                unions += &format!(" ({})", each.join(" | "));
            }
            Some(_) => fixed.push(pair),
            None => {}
        }
    }
    if fixed.is_empty() { unions } else { format!(" (SETTINGS \"{}\"){unions}", fixed.join(" ")) }
}
