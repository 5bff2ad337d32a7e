//! Constraints, written so that each set of rules sees what it sees in the tables.

use alloc::{format, string::String, string::ToString, vec::Vec};

use crate::spec::{Charset, Constraints, Interval, Kind, RealForm, Wide};
use crate::types::Oid;

/// What follows a type, from a space on; empty if it has no constraint.
pub(super) fn of(c: &Constraints<'_>) -> String {
    let (parent, own) = bounds(c);
    let parts: Vec<_> = match c.kind {
        Kind::Integer => return parent.iter().chain(&own).map(|set| format!(" ({set})")).collect(),
        Kind::Other if !c.detail().predefined.is_empty() => Vec::from_iter(predefined(c)),
        Kind::Other => real(c.detail().real).into_iter().collect(),
        // A list takes only one constraint, so these are not applied one after the other.
        _ => {
            let sizes = parent.iter().chain(&own).map(|sizes| format!("SIZE ({sizes})"));
            sizes.chain(alphabets(c).map(|letters| format!("FROM ({letters})"))).collect()
        }
    };
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join(" ^ ")) }
}

/// The values or sizes that stand behind a marker, and the type's own; neither if it is simply all.
fn bounds(c: &Constraints<'_>) -> (Option<String>, Option<String>) {
    let (detail, oer) = (c.detail(), [c.oer_bounds().intersect(c.all())]);
    let root = if detail.union.is_empty() { &[c.bounds] } else { detail.union };
    let hidden = (!detail.within.is_empty()).then(|| unseen(&ranges(detail.within)));
    let and = |seen: String| match &hidden {
        Some(hidden) => format!("({seen}) ^ ({hidden})"),
        None => seen,
    };
    if !c.extensible {
        // OER does not see a contained subtype that has a marker (X.696 8.2.1 e).
        let own = match c.oer_differs {
            true => format!("({}) ^ INCLUDES INTEGER ({}, ...)", ranges(&oer), ranges(root)),
            false => ranges(root),
        };
        return (None, (root != [c.all()] || hidden.is_some()).then(|| and(own)));
    }
    let is_within = |part: &Interval| detail.within.iter().any(|within| within.covers(*part));
    let parent = if [c.limits()] == oer && root.iter().all(is_within) {
        Some(ranges(detail.within))
    } else {
        (oer != [c.all()] || hidden.is_some()).then(|| and(ranges(&oer)))
    };
    (parent, Some(ranges(root) + ", ..."))
}

/// `set`, in a form that no rule sees (X.691 10.3.21, X.696 8.2.6).
fn unseen(set: &str) -> String {
    format!("ALL EXCEPT (ALL EXCEPT ({set}))")
}

fn ranges(intervals: &[Interval]) -> String {
    let ranges = intervals.iter().map(|Interval { lo, hi }| match lo.is(*hi) {
        true => number(*lo),
        false => format!("{}..{}", number(*lo), number(*hi)),
    });
    ranges.collect::<Vec<_>>().join(" | ")
}

fn number(number: Wide) -> String {
    match (number.is_finite(), number.is_negative()) {
        (true, true) => (number.low() as i128).to_string(),
        (true, false) => number.low().to_string(),
        (false, true) => "MIN".into(),
        (false, false) => "MAX".into(),
    }
}

/// The one value of an OBJECT IDENTIFIER, if it has only one.
pub(super) fn predefined(c: &Constraints<'_>) -> Option<String> {
    let only = Oid::from_bytes(c.detail().predefined).ok()?;
    Some(format!("{{ {} }}", Vec::from_iter(only.arcs().map(|arc| arc.to_string())).join(" ")))
}

/// The widest constraint that selects `form` (X.696 12.2 and 12.3) and whose values all fit it.
/// The clauses allow greater exponents, but some tools then take the next form.
fn real(form: RealForm) -> Option<String> {
    let binary = |bits: u32, least: i32, greatest: i32| {
        let most = (1u64 << bits) - 1;
        format!("mantissa (-{most}..{most}), base (2), exponent ({least}..{greatest})")
    };
    let components = match form {
        RealForm::Plain => return None,
        RealForm::Binary32 => binary(24, -126, 104),
        RealForm::Binary64 => binary(53, -1022, 971),
        RealForm::Decimal(_) => "..., base (10)".into(),
    };
    Some(format!("0 | WITH COMPONENTS {{ {components} }}"))
}

/// The alphabet that PER sees, and the one that it does not.
fn alphabets(c: &Constraints<'_>) -> impl Iterator<Item = String> {
    let marker = if c.alphabet_extensible { ", ..." } else { "" };
    let seen = letters(c.alphabet, c.charset).map(|letters| letters + marker);
    seen.into_iter().chain(letters(c.detail().characters, c.charset).map(|set| unseen(&set)))
}

fn letters(alphabet: &[Interval], charset: Charset) -> Option<String> {
    let (mut ranges, mut listed) = (Vec::new(), String::new());
    for run in alphabet {
        let (lo, hi) = (run.lo.low() as u32, run.hi.low() as u32);
        if hi - lo < 4 && is_plain(lo) && is_plain(hi) {
            listed.extend((lo..=hi).filter_map(char::from_u32));
        } else if lo == hi {
            ranges.push(character(lo, charset));
        } else {
            ranges.push(format!("{}..{}", character(lo, charset), character(hi, charset)));
        }
    }
    ranges.extend((!listed.is_empty()).then(|| quoted(&listed)));
    (!ranges.is_empty()).then(|| ranges.join(" | "))
}

fn is_plain(code: u32) -> bool {
    (0x20..0x7f).contains(&code)
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// X.680 41.8: any but a plain character is given by its place in the code table.
fn character(code: u32, charset: Charset) -> String {
    let [group, plane, row, cell] = code.to_be_bytes();
    if is_plain(code) {
        quoted(&char::from(cell).to_string())
    } else if charset.multiplier() == Some(1) {
        format!("{{{}, {}}}", cell >> 4, cell & 15)
    } else {
        format!("{{{group}, {plane}, {row}, {cell}}}")
    }
}
