//! Finds the key of a member.
//!
//! A schema writes where it is as paths with commas between them, such as `^,alg.id`. Each `^` is a
//! key that the member's own type is given. Several keys are one [`Value::Sequence`].

use alloc::{borrow::Cow, vec::Vec};

use super::tables::{Part, TableView};
use super::value::Value;

/// In place of a path: a key from outside the member's type.
pub const OUTER: &str = "^";

/// The identifiers of several keys, which are those of the fields of a tuple.
pub const FIELDS: [&str; 8] =
    ["field0", "field1", "field2", "field3", "field4", "field5", "field6", "field7"];

pub(super) type Key<'v, 'a> = Option<Cow<'v, Value<'a>>>;

impl<'s> TableView<'s> {
    /// The key of `part`, among the components that `get` gives and the keys in `outer`.
    #[inline(always)]
    pub(super) fn key<'v>(
        &self,
        part: &Part,
        get: impl Fn(&str) -> Option<&'v Value<'s>>,
        outer: Option<&'v Value<'s>>,
    ) -> Key<'v, 's> {
        if part.key.is_empty() {
            return None;
        }
        let paths = self.tables.name(part.key);
        get(paths).map(Cow::Borrowed).or_else(|| self.follow_all(paths, &get, outer))
    }

    #[inline(never)]
    fn follow_all<'v>(
        &self,
        paths: &str,
        get: &dyn Fn(&str) -> Option<&'v Value<'s>>,
        outer: Option<&'v Value<'s>>,
    ) -> Key<'v, 's> {
        let inherited = paths.split(',').filter(|path| *path == OUTER).count();
        let count = paths.split(',').count();
        if inherited == count {
            return outer.map(Cow::Borrowed);
        } else if count == 1 {
            return self.follow(paths, get);
        }
        let key = |(path, field): (&str, &'s str)| match path {
            OUTER if inherited == 1 => Some((field, outer?.clone())),
            OUTER => Some((field, outer?.get(field)?.clone())),
            _ => Some((field, self.follow(path, get)?.into_owned())),
        };
        let keys = paths.split(',').zip(FIELDS).map(key).collect::<Option<Vec<_>>>()?;
        Some(Cow::Owned(Value::Sequence(keys)))
    }

    /// The value at `path`, with the DEFAULT of any component on the way that is left out.
    fn follow<'v>(&self, path: &str, get: &dyn Fn(&str) -> Option<&'v Value<'s>>) -> Key<'v, 's> {
        let (name, later) = path.split_once('.').unwrap_or((path, ""));
        let part = self.find(|own| own == name)?;
        let value = get(name).map(Cow::Borrowed);
        let value = value.or_else(|| self.tables.constant(part.default).map(Cow::Owned))?;
        if later.is_empty() {
            return Some(value);
        }
        let inner = self.tables.members(self.tables.unwrapped(&part.place))?;
        match value {
            Cow::Borrowed(value) => inner.follow(later, &|name| value.get(name)),
            Cow::Owned(value) => {
                Some(Cow::Owned(inner.follow(later, &|name| value.get(name))?.into_owned()))
            }
        }
    }

    /// Like [`Self::each`], with the key that each member has in `whole`.
    pub(super) fn each_with_key(
        &self,
        whole: &Value<'_>,
        outer: Option<&Value<'_>>,
        visit: &mut dyn FnMut(&'s Part, Option<&Value<'_>>),
    ) {
        for part in self.parts {
            let key = TableView::key(self, part, |name| whole.get(name), outer);
            match self.group(part) {
                Some(group) => group.each_with_key(whole, key.as_deref(), visit),
                None => visit(part, key.as_deref()),
            }
        }
    }

    /// The member, in a group or not, whose identifier `is_it`.
    pub(super) fn find(&self, is_it: impl Fn(&str) -> bool) -> Option<&'s Part> {
        let mut found = None;
        self.each(&mut |part| found = found.or(is_it(self.tables.name(part.name)).then_some(part)));
        found
    }

    /// Whether `has` all the components that the key of `part` is in.
    pub(super) fn has_key(&self, part: &Part, has: impl Fn(&str) -> bool) -> bool {
        let paths = self.tables.name(part.key);
        let firsts = paths.split(',').filter_map(|path| path.split('.').next());
        has(paths) || firsts.filter(|name| *name != OUTER).all(has)
    }
}
