//! Decodes an open type: as the row that its key selects, as the one that it fits, or as bytes.

use super::decode::{boxed, descend, new, set};
use super::tables::{Around, Row, Span, Tables};
use super::value::Value;
use super::xml::Typed;
use crate::codec::{Attempt, Decoder, Fail, Step, sole_type};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Tag};
use crate::walk::open;

pub(super) const UNKNOWN_KEY: &str = "the schema has no type for this key";

#[inline(never)]
pub(super) fn read<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    t: &'s Tables,
    rows: Span,
    extensible: bool,
    around: Around<'_, 's>,
    out: &mut Value<'s>,
) -> Step {
    let mut attempt = Attempt::NONE;
    attempt.begin(d, around.key.is_some());
    row(d, t, rows, extensible, around, out).or_else(|Fail| {
        attempt.take_back(d)?;
        open::refused(d, around.bare).map(|any| set(out, Value::Any(any)))
    })
}

#[inline(always)]
fn row<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    t: &'s Tables,
    rows: Span,
    extensible: bool,
    around: Around<'_, 's>,
    out: &mut Value<'s>,
) -> Step {
    let c: &Constraints<'_> = around.open();
    let row = match t.row(rows, around.key) {
        Some(row) => row,
        None if !t.keyless_rows(rows).is_empty() => return by_trials(d, t, rows, around, out),
        None if extensible => {
            return new(d, Tag::NONE, c).map(|any| set(out, Value::Any(any)));
        }
        None => return Err(d.fail(ErrorKind::UnknownKey, UNKNOWN_KEY)),
    };
    in_row(d, t, row, t.name(row.type_name), around, out)
}

/// Reads a value of an open type that has several types and no key.
#[cold]
#[inline(never)]
fn by_trials<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    t: &'s Tables,
    rows: Span,
    around: Around<'_, 's>,
    out: &mut Value<'s>,
) -> Step {
    let all = t.keyless_rows(rows);
    let read_as = |d: &mut D, index: usize| {
        let mut value = Value::Null;
        in_row(d, t, &all[index], t.label(rows, &all[index]), around, &mut value).map(|()| value)
    };
    let value = match sole_type(d, all.len(), around.bare, &mut |d, at| read_as(d, at).map(drop))? {
        Some(index) => read_as(d, index)?,
        None => Value::Any(open::refused(d, around.bare)?),
    };
    set(out, value);
    Ok(())
}

#[inline(always)]
fn in_row<'s, 'de, D: Decoder<'de>>(
    d: &mut D,
    t: &'s Tables,
    row: &Row,
    label: &'s str,
    around: Around<'_, 's>,
    out: &mut Value<'s>,
) -> Step {
    descend(d)?;
    let mut value = boxed(d)?;
    if let Ok(level) =
        if around.bare && !D::RULES.is_xml() { Ok(None) } else { d.begin_open().map(Some) }
        && Typed::inner(&row.place, row.type_name).read(d, t, Around::NOTHING, &mut value).is_ok()
        && level.is_none_or(|level| d.end_open(level).is_ok())
    {
        *d.depth() += 1;
        set(out, Value::Open(label, value));
        return Ok(());
    }
    Err(d.context().add_to_error_path(t.name(row.name), 0))
}
