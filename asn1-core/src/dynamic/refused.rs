//! What is wrong with each open type of a value that was kept for not decoding.

use alloc::{format, string::String, vec::Vec};

use super::tables::{Around, Body, Row, Span, Tables, Use};
use super::value::{Value, component};
use super::xml::Typed;
use super::{decode, open};
use crate::calls::Rules;
use crate::codec::{Context, NO_TYPE_FITS};
use crate::error::{Error, ErrorKind};
use crate::options::Options;

pub(super) struct Search<'s> {
    pub tables: &'s Tables,
    pub options: Options,
    /// The path of the value at hand.
    pub path: String,
    pub errors: Vec<Error>,
}

impl Search<'_> {
    pub(super) fn visit<R: Rules>(
        &mut self,
        place: &Use,
        value: &Value<'_>,
        key: Option<&Value<'_>>,
    ) {
        let t = self.tables;
        match (&t.node(t.unwrapped(place)).body, value) {
            (Body::Sequence(table), Value::Sequence(given)) => {
                t.view(table).each_with_key(value, key, &mut |part, key| {
                    let name = t.name(part.name);
                    if let Some(value) = component(given, name) {
                        self.step::<R>(&format!(".{name}"), &part.place, value, key);
                    }
                })
            }
            (Body::Choice(table), Value::Choice(name, value)) => {
                let view = t.view(table);
                if let Some(index) = view.part_named(name) {
                    self.step::<R>(&format!(".{name}"), &view.parts[index].place, value, key);
                }
            }
            (Body::List(element), Value::List(values)) => {
                for (index, value) in values.iter().enumerate() {
                    self.step::<R>(&format!("[{index}]"), element, value, key);
                }
            }
            (Body::Containing(inner), Value::Containing(value)) => {
                self.visit::<R>(inner, value, key)
            }
            (Body::Open { rows, .. }, Value::Open(label, value)) => {
                if let Some(row) = t.row_of(*rows, key, label) {
                    self.step::<R>(&format!(".{}", t.name(row.name)), &row.place, value, None);
                }
            }
            (Body::Open { rows, .. }, Value::Any(any)) if any.marks.is_refused() => {
                self.explain::<R>(*rows, any.as_bytes(), key);
            }
            _ => {}
        }
    }

    fn step<R: Rules>(
        &mut self,
        step: &str,
        place: &Use,
        value: &Value<'_>,
        key: Option<&Value<'_>>,
    ) {
        let len = self.path.len();
        self.path.push_str(step);
        self.visit::<R>(place, value, key);
        self.path.truncate(len);
    }

    fn explain<R: Rules>(&mut self, rows: Span, bytes: &[u8], key: Option<&Value<'_>>) {
        let (t, cx) = (self.tables, Context::new(&self.options, R::ID, bytes));
        let read = |cx: &Context<'_>, row: &Row| {
            decode::message::<R>(cx, t, Typed::message(&row.place, row.type_name), Around::NOTHING)
                .map(drop)
        };
        let fits = |row: &Row| read(&Context::new(&self.options, R::ID, bytes), row).is_ok();
        match (t.row(rows, key), t.keyless_rows(rows)) {
            (Some(row), _) if read(&cx, row).is_ok() => return,
            (Some(row), _) => _ = cx.add_to_error_path(t.name(row.name), 0),
            (None, []) => _ = cx.fail(ErrorKind::UnknownKey, open::UNKNOWN_KEY, 0),
            // Bytes that fit several types are kept too, and have no fault.
            (None, all) if all.iter().any(fits) => return,
            (None, _) => _ = cx.fail(ErrorKind::Constraint, NO_TYPE_FITS, 0),
        }
        self.errors.push(cx.take_error(&self.path));
    }
}
