//! ASN.1 value notation (X.680).

use alloc::format;
use core::fmt::{self, Display, Formatter, Write};

use super::value::{Component, REST, Value};
use crate::codec::{Raw, Remainder, Time};
use crate::encoded::{Field, Kept, NAME};
use crate::types::Real;

impl Display for Value<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write(f, self, 0)
    }
}

fn write(f: &mut Formatter<'_>, value: &Value<'_>, level: usize) -> fmt::Result {
    match value {
        Value::Null => f.write_str("NULL"),
        Value::Boolean(value) => f.write_str(if *value { "TRUE" } else { "FALSE" }),
        Value::Integer(value) => write!(f, "{value}"),
        Value::BigInteger(value) => write!(f, "{value}"),
        Value::Real(value) => real(f, *value),
        Value::ExactReal(value) => exact_real(f, value),
        Value::Enumerated(identifier) => f.write_str(identifier),
        Value::BitString(bits) if bits.len() > 8 && bits.len() % 8 == 0 => hex(f, bits.as_bytes()),
        Value::BitString(bits) => {
            f.write_char('\'')?;
            bits.iter().try_for_each(|bit| f.write_char(if bit { '1' } else { '0' }))?;
            f.write_str("'B")
        }
        Value::OctetString(octets) => hex(f, octets),
        Value::Text(string) => text(f, string.chars(), false),
        Value::LegacyText(octets) => text(f, octets.iter().map(|octet| char::from(*octet)), true),
        Value::Oid(oid) => arcs(f, oid.arcs()),
        Value::RelativeOid(oid) => arcs(f, oid.arcs()),
        Value::UtcTime(value) => time(f, value),
        Value::GeneralizedTime(value) => time(f, value),
        Value::Date(value) => write!(f, "\"{value}\""),
        Value::TimeOfDay(value) => write!(f, "\"{value}\""),
        Value::DateTime(value) => write!(f, "\"{value}\""),
        Value::Duration(value) => write!(f, "\"{value}\""),
        Value::Time(value) => write!(f, "\"{value}\""),
        Value::Sequence(components) => {
            let is_shown = |(_, value): &&Component<'_>| match value {
                Value::UnknownAdditions(unknown) => !unknown.is_empty(),
                _ => true,
            };
            let shown = components.iter().filter(is_shown);
            let name = |name| Some(if name == REST { NAME } else { name });
            braces(f, shown.map(|(own, value)| (name(*own), value)), level)
        }
        Value::List(elements) => braces(f, elements.iter().map(|value| (None, value)), level),
        Value::Choice(name, value) | Value::Open(name, value) => {
            write!(f, "{name} : ")?;
            write(f, value, level)
        }
        Value::Containing(value) => {
            f.write_str("CONTAINING ")?;
            write(f, value, level)
        }
        Value::Any(any) if any.marks.unused() > 0 => {
            encoded(f, Kept::Contents(any.rules, any.marks.unused(), any.as_bytes()))
        }
        Value::Any(any) => encoded(f, Kept::Value(Raw::whole(any.rules), any.as_bytes())),
        Value::Rest(rest) if rest.kept == Remainder::OCTETS => hex(f, rest.as_bytes()),
        Value::Rest(rest) => encoded(f, Kept::Rest(rest.kept, rest.as_bytes())),
        // As a component it has its name in front of it.
        Value::UnknownAdditions(unknown) => match &unknown.kept {
            Some((kept, bytes)) => fields(f, Kept::Additions(*kept, bytes)),
            None => f.write_str("{}"),
        },
        Value::UnknownAlternative(unknown) => {
            encoded(f, Kept::Alternative(unknown.kept, unknown.as_bytes()))
        }
        Value::UnknownItem(item) => encoded(f, Kept::Item(*item)),
    }
}

/// Kept bytes have no type, and so no notation. They are written as if they were an alternative.
fn encoded(f: &mut Formatter<'_>, kept: Kept<'_>) -> fmt::Result {
    write!(f, "{NAME} : ")?;
    fields(f, kept)
}

fn fields(f: &mut Formatter<'_>, kept: Kept<'_>) -> fmt::Result {
    let mut before = '{';
    kept.fields(&mut |name, field| {
        write!(f, "{} {name} ", core::mem::replace(&mut before, ','))?;
        match field {
            Field::Word(word) => write!(f, "\"{word}\""),
            Field::Number(number) => write!(f, "{number}"),
            Field::True => f.write_str("TRUE"),
            Field::Hex(digits) => write!(f, "'{digits}'H"),
            Field::Bits(digits) => write!(f, "'{digits}'B"),
        }
    })?;
    f.write_str(" }")
}

fn braces<'v>(
    f: &mut Formatter<'_>,
    parts: impl Iterator<Item = (Option<&'v str>, &'v Value<'v>)>,
    level: usize,
) -> fmt::Result {
    let gap = |f: &mut Formatter<'_>, level: usize| {
        if f.alternate() {
            write!(f, "\n{:1$}", "", (2 * level).min(512))
        } else {
            f.write_char(' ')
        }
    };
    let mut before = '{';
    for (name, value) in parts {
        f.write_char(core::mem::replace(&mut before, ','))?;
        gap(f, level + 1)?;
        name.iter().try_for_each(|name| write!(f, "{name} "))?;
        write(f, value, level + 1)?;
    }
    if before == '{' {
        return f.write_str("{}");
    }
    gap(f, level)?;
    f.write_char('}')
}

fn real(f: &mut Formatter<'_>, value: f64) -> fmt::Result {
    match value {
        f64::INFINITY => f.write_str("PLUS-INFINITY"),
        f64::NEG_INFINITY => f.write_str("MINUS-INFINITY"),
        _ if value.is_nan() => f.write_str("NOT-A-NUMBER"),
        _ if value == 0.0 || (1e-5..1e16).contains(&value.abs()) => write!(f, "{value}"),
        _ => write!(f, "{value:e}"),
    }
}

/// Digits that a float has too are read as that float, so here the base must be said.
fn exact_real(f: &mut Formatter<'_>, value: &Real) -> fmt::Result {
    let float = value.to_f64().filter(|_| value.is_decimal()).map(|float| format!("{float:e}"));
    let Some(float) = float.filter(|float| float.parse().is_ok_and(|it: Real| it == *value)) else {
        return write!(f, "{value}");
    };
    let (digits, power) = float.split_once('e').ok_or(fmt::Error)?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let power = power.parse::<i32>().map_err(|_| fmt::Error)? - fraction.len() as i32;
    write!(f, "{{ mantissa {whole}{fraction}, base 10, exponent {power} }}")
}

fn hex(f: &mut Formatter<'_>, octets: &[u8]) -> fmt::Result {
    write!(f, "'{:X}'H", base16ct::HexDisplay(octets))
}

fn arcs(f: &mut Formatter<'_>, mut arcs: impl Iterator<Item = u128>) -> fmt::Result {
    f.write_char('{')?;
    arcs.try_for_each(|arc| write!(f, " {arc}"))?;
    f.write_str(" }")
}

fn time(f: &mut Formatter<'_>, value: &impl Time) -> fmt::Result {
    let mut octets = [0; 32];
    let len = value.to_text(false, &mut octets).map_err(|_| fmt::Error)?;
    text(f, octets.iter().take(len).map(|octet| char::from(*octet)), true)
}

/// X.680 41.8: a character that would act on a terminal, break the line or turn the direction of
/// writing is given by its place in the code table. So is a `legacy` octet outside ASCII.
fn text(
    f: &mut Formatter<'_>,
    chars: impl Iterator<Item = char> + Clone,
    legacy: bool,
) -> fmt::Result {
    let is_plain = |c: &char| match c {
        ' '..='~' => true,
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' => false,
        '\u{2066}'..='\u{2069}' => false,
        _ => !legacy && !c.is_control(),
    };
    let listed = !chars.clone().all(|c| is_plain(&c));
    let tuples = legacy || chars.clone().all(|c| c.is_ascii());
    let mut chars = chars.peekable();
    f.write_str(if listed { "{ " } else { "" })?;
    loop {
        match chars.next_if(|c| !is_plain(c)).map(|c| u32::from(c).to_be_bytes()) {
            Some([.., cell]) if tuples => write!(f, "{{{}, {}}}", cell >> 4, cell & 15)?,
            Some([group, plane, row, cell]) => write!(f, "{{{group}, {plane}, {row}, {cell}}}")?,
            None => {
                f.write_char('"')?;
                while let Some(c) = chars.next_if(is_plain) {
                    if c == '"' { f.write_str("\"\"") } else { f.write_char(c) }?;
                }
                f.write_char('"')?;
            }
        }
        if chars.peek().is_none() {
            return f.write_str(if listed { " }" } else { "" });
        }
        f.write_str(", ")?;
    }
}
