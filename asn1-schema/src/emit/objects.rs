//! What an object set says beyond its types: as methods of its enum, of the struct that holds a
//! key and that enum, and of the lists of such structs.

use std::collections::HashSet;

use super::constructors::is_required;
use super::items::{is_alias, is_option};
use super::names::{self, Namespace};
use super::tables::{key_types, key_values, plain_key, tuple};
use super::{Writer, docs};
use crate::model::{
    Column, ComponentList, Kind, Member, Model, Origin, Table, Type, TypeId, Value,
};

/// The methods that a getter must not hide.
const RESERVED_METHODS: [&str; 7] =
    ["new", "default", "check_constraints", "encode", "decode", "clone", "into"];

/// A struct with one open type, whose keys are beside it.
struct Element<'m> {
    id: TypeId,
    all: &'m ComponentList,
    /// The index of the open member, and the reference to the table in its type.
    open: usize,
    reference: &'m Type,
    table: (TypeId, &'m Table),
    keys: Vec<usize>,
    /// The members whose values the table fixes.
    fixed: Vec<(usize, &'m Column)>,
}

impl<'m> Element<'m> {
    fn of(model: &'m Model, id: TypeId) -> Option<Self> {
        let (Kind::Sequence(all) | Kind::Set(all)) = &model[id].ty.kind else { return None };
        let mut keyed = all.members.iter().enumerate().filter(|(_, it)| !it.defined_by.is_empty());
        let (open, member) =
            keyed.next().filter(|_| keyed.next().is_none() && model[id].origin != Origin::Group)?;
        let reference =
            if let Kind::Containing { inner, .. } = &member.ty.kind { inner } else { &member.ty };
        let table = reference.reference().and_then(|id| Some((id, model.table(id)?)))?;
        let keys = member.defined_by.iter().map(|path| match model.key_places(id, path)?[..] {
            [(_, index)] => Some(index),
            _ => None,
        });
        let column = |(index, member): (usize, &Member)| {
            let is_it = |it: &&Column| {
                member.class_field == [it.name.as_str()] && member.ty.kind == it.ty.kind
            };
            let is_alike = |it: &&Column| {
                member.ty.wrapper.is_none() && member.ty.constraints == it.ty.constraints
            };
            Some((index, table.1.columns.iter().find(is_it).filter(is_alike)?))
        };
        let fixed = all.members.iter().enumerate().filter_map(column).collect();
        Some(Self { id, all, open, reference, table, keys: keys.collect::<Option<_>>()?, fixed })
    }

    /// That which the elements of `list` are.
    fn in_list(model: &'m Model, list: &Type) -> Option<Self> {
        let Kind::List { element, .. } = &list.kind else { return None };
        let mut named = model.layers(element).filter_map(Type::reference);
        let id = named.find(|&id| !is_alias(&model[id].ty))?;
        Self::of(model, id).filter(|_| list.wrapper.is_none() && element.wrapper.is_none())
    }

    fn is_contained(&self) -> bool {
        matches!(self.all.members[self.open].ty.kind, Kind::Containing { .. })
    }
}

/// The structs that are the elements of some list.
pub(super) fn listed(model: &Model) -> HashSet<TypeId> {
    let mut listed = HashSet::new();
    for definition in &model.definitions {
        definition.ty.visit(&mut |ty| listed.extend(Element::in_list(model, ty).map(|it| it.id)));
    }
    listed
}

fn cell(column: &Column, row: usize) -> Option<&Value> {
    column.values.get(row)?.as_ref()
}

fn is_complete(table: &Table, column: &Column) -> bool {
    (0..table.rows.len()).all(|row| cell(column, row).is_some())
}

fn method_name(column: &Column) -> String {
    names::snake(column.name.trim_start_matches('&'))
}

impl Writer<'_> {
    /// A method of the enum `id` for each column of its table.
    pub(super) fn column_methods(&mut self, id: TypeId, table: &Table) -> Vec<String> {
        let mut seen = HashSet::new();
        let columns = table.columns.iter().filter(|column| seen.insert(method_name(column)));
        columns
            .filter_map(|it| self.attempt(|this| Some(this.column_method(id, table, it))))
            .collect()
    }

    fn column_method(&mut self, id: TypeId, table: &Table, column: &Column) -> String {
        let mut arms = Vec::<(&Value, Vec<String>)>::new();
        for (row, variant) in self.names.parts[id.0].iter().enumerate() {
            let (Some(value), pattern) = (cell(column, row), format!("Self::{variant}(_)")) else {
                continue;
            };
            // Rows with one of the first few values share an arm.
            match arms.iter_mut().take(8).find(|arm| arm.0 == value) {
                Some(arm) => arm.1.push(pattern),
                None => arms.push((value, vec![pattern])),
            }
        }
        let arm = |(value, patterns): &(&Value, Vec<String>)| {
            format!(
                "{} => {},",
                patterns.join(" | "),
                self.value(value, &column.ty, self.model[id].span).text
            )
        };
        let (arms, ty) = (
            String::from_iter(arms.iter().map(arm)),
            self.rust_type(&column.ty).replace("'a", "'static"),
        );
        let (ty, body) = match (table.extensible || !is_complete(table, column), self.option()) {
            (false, _) => (ty, format!("match self {{ {arms} }}")),
            (true, [option, some, none]) => (
                format!("{option}<{ty}>"),
                format!("{some}(match self {{ {arms} _ => return {none} }})"),
            ),
        };
        let docs =
            docs::line(&format!("The `{}` that the object set gives this variant.", column.name));
        format!("{docs} #[inline] pub fn {}(&self) -> {ty} {{ {body} }}", method_name(column))
    }

    /// The impls of `id`, if it is a struct with an open type.
    pub(super) fn element_impls(&mut self, id: TypeId) {
        let Some(element) = Element::of(self.model, id) else { return };
        if let Some(body) = self.attempt(|this| this.filled_in(&element)) {
            let (open, from) =
                (self.rust_type(element.reference), self.import("core::convert", "From"));
            let (table, Table { extensible, .. }) = element.table;
            let function = if *extensible {
                let unknown = format!("{}::{}", self.path(table), self.names.unknowns[table.0]);
                format!(
                    "from(mut value: {open}) -> Self {{ \
                     if let {unknown}(any) = &mut value {{ any.forget_key() }} {body} }}"
                )
            } else {
                format!("from(value: {open}) -> Self {{ {body} }}")
            };
            self.implement(id, &format!("{from}<{open}>"), &format!("#[inline] fn {function}"));
            if *extensible {
                self.refusal_of_unknown(&element, &open);
            }
        }
        if self.listed.contains(&id)
            && let Some(items) = self.attempt(|this| this.objects(&element))
        {
            let name = self.runtime("InformationElement");
            self.implement(id, &name, &items);
        }
    }

    /// The element that holds `value`. The unknown variant gets the first row's key, under which
    /// encoders refuse it.
    fn filled_in(&mut self, element: &Element<'_>) -> Option<String> {
        let &Element { id, all, open, table: (_, table), .. } = element;
        let [_, some, _] = self.option();
        let present = |index: usize, value: String| {
            if is_option(&all.members[index]) { format!("{some}({value})") } else { value }
        };
        let mut given = Vec::new();
        for (nth, &index) in element.keys.iter().enumerate() {
            given.push((
                index,
                present(index, self.key_of_value(element, nth, &all.members[index])),
            ));
        }
        for &(index, column) in &element.fixed {
            let (member, call) = (&all.members[index], format!("value.{}()", method_name(column)));
            let first = column.values.iter().flatten().next()?;
            let first = self.value(first, &column.ty, member.span).text;
            // The method must be there.
            column
                .values
                .iter()
                .flatten()
                .for_each(|it| _ = self.value(it, &column.ty, member.span));
            given.push((
                index,
                match (table.extensible, is_complete(table, column)) {
                    (false, true) => present(index, call),
                    _ if is_option(member) => call,
                    (_, false) if is_required(member) => return None,
                    _ => format!(
                        "{call}.unwrap_or({})",
                        self.default_value(id, index, member).unwrap_or(first)
                    ),
                },
            ));
        }
        let value = if element.is_contained() {
            self.runtime("Containing") + "(value)"
        } else {
            "value".to_owned()
        };
        let value = match self.layout.is_boxed(id, open) {
            true if self.style.memory == super::Memory::Arena => return None,
            true => format!("{}::new({value})", self.import("alloc::boxed", "Box")),
            false => value,
        };
        let is_given = |index: usize| index == open || given.iter().any(|it| it.0 == index);
        let is_whole =
            all.members.iter().enumerate().all(|(index, it)| is_given(index) || !is_required(it));
        let is_boxed = given.iter().any(|it| self.layout.is_boxed(id, it.0));
        // A later member must look at `value` before it is moved.
        let (early, late): (Vec<_>, Vec<_>) = given.iter().partition(|it| it.0 < open);
        let lets = String::from_iter(
            late.iter().map(|(index, value)| format!("let field_{index} = {value};")),
        );
        let find = |index: usize| match early.iter().find(|it| it.0 == index) {
            Some((_, value)) => Some(value.clone()),
            None if index == open => Some(present(open, value.clone())),
            None => is_given(index).then(|| format!("field_{index}")),
        };
        (is_whole && !is_boxed && element.reference.wrapper.is_none())
            .then(|| lets + &self.literal_of(id, all, &find))
    }

    /// The key number `nth` of `value`, as the type of `member`.
    fn key_of_value(&mut self, element: &Element<'_>, nth: usize, member: &Member) -> String {
        let (id, table) = element.table;
        let key = |this: &mut Self, row: usize| {
            this.value(key_values(table, &table.rows[row])[nth], &member.ty, member.span).text
        };
        if let [only] = key_types(table)[..]
            && plain_key(self.model, only).is_none()
            && only.reference().is_some()
            && only.kind == member.ty.kind
        {
            return format!("{}::key(&value).unwrap_or({})", self.runtime("OpenKey"), key(self, 0));
        }
        let (path, variants) = (self.path(id), &self.names.parts[id.0]);
        let arms = String::from_iter(
            (1..table.rows.len())
                .map(|row| format!("{path}::{}(_) => {},", variants[row], key(self, row))),
        );
        if arms.is_empty() {
            key(self, 0)
        } else {
            format!("match &value {{ {arms} _ => {} }}", key(self, 0))
        }
    }

    fn refusal_of_unknown(&mut self, element: &Element<'_>, open: &str) {
        let (table, error) = (element.table.0, self.runtime("ValueError"));
        let [ok, err] = ["Ok", "Err"].map(|name| self.import("core::result::Result", name));
        let (result, name) =
            (self.import("core::result", "Result"), self.import("core::convert", "TryFrom"));
        let items = format!(
            "type Error = {error}; #[inline] fn try_from(value: &{open}) -> {result}<Self, {error}> {{ match value {{ \
             {}::{}(_) => {err}({error}::NO_KEY), _ => {ok}(Self::from(value.clone())) }} }}",
            self.path(table),
            self.names.unknowns[table.0]
        );
        self.implement(element.id, &format!("{name}<&{open}>"), &items);
    }

    /// The items of the runtime's `InformationElement`.
    fn objects(&mut self, element: &Element<'_>) -> Option<String> {
        let (&[key], (_, table)) = (&element.keys[..], element.table) else { return None };
        let member = &element.all.members[key];
        let fixed =
            Vec::from_iter(element.fixed.iter().map(|it| it.1).filter(|it| is_complete(table, it)));
        let types = Vec::from_iter([&member.ty].into_iter().chain(fixed.iter().map(|it| &it.ty)));
        let presence = table.columns.iter().find(|column| column.name == "&presence");
        let mut arms = String::new();
        for (index, row) in table.rows.iter().enumerate() {
            let values =
                [&row.key].into_iter().chain(fixed.iter().filter_map(|it| cell(it, index)));
            let object = tuple(
                values
                    .zip(&types)
                    .map(|(value, ty)| self.value(value, ty, member.span).text)
                    .collect(),
            );
            let is_mandatory = matches!(presence.and_then(|it| cell(it, index)), Some(Value::Enumerated(item)) if item == "mandatory");
            arms += &format!("{index} => ({object}, {is_mandatory}),");
        }
        let (object, [option, some, none]) =
            (tuple(types.iter().map(|ty| self.rust_type(ty)).collect()), self.option());
        let (field, wanted) = (
            &self.names.parts[element.id.0][key],
            if fixed.is_empty() { "*object" } else { "object.0" },
        );
        let test = match is_option(member) {
            true => format!("self.{field}.as_ref() == {some}(&{wanted})"),
            false => format!("self.{field} == {wanted}"),
        };
        (!self.layout.is_boxed(element.id, key)).then(|| format!(
            "type Object = {object}; \
             #[inline] fn object(index: usize) -> {option}<(Self::Object, bool)> {{ {some}(match index {{ {arms} _ => return {none} }}) }} \
             #[inline] fn is(&self, object: &Self::Object) -> bool {{ {test} }}"
        ))
    }

    /// For each variant of the elements of each list in `id`, a method that finds the first.
    pub(super) fn getters(&mut self, id: TypeId) -> Vec<String> {
        let (model, mut space, mut getters) = (self.model, Namespace::default(), Vec::new());
        let fields = match &model[id].ty.kind {
            Kind::Sequence(all) | Kind::Set(all) => {
                (all.members.iter().zip(&self.names.parts[id.0]))
                    .map(|(it, name)| {
                        (&it.ty, name.clone() + if is_option(it) { ".as_ref()?" } else { "" })
                    })
                    .collect()
            }
            _ => vec![(&model[id].ty, "0".to_owned())],
        };
        for (list, field) in fields {
            let Some(element) =
                Element::in_list(model, list).filter(|it| it.reference.wrapper.is_none())
            else {
                continue;
            };
            let (table, member) = (element.table.0, &element.all.members[element.open]);
            let mut open = format!("it.{}", self.names.parts[element.id.0][element.open]);
            let [option, some, none] = self.option();
            let mut unwrapped = String::new();
            if is_option(member) {
                unwrapped = format!("let {some}(open) = &{open} else {{ continue }};");
                open = "(*open)".to_owned();
            }
            if element.is_contained() {
                open += ".0";
            } else if self.layout.is_boxed(element.id, element.open) {
                open = format!("*{open}");
            }
            let is_sole = element.table.1.rows.len() == 1 && !element.table.1.extensible;
            let allow = if is_sole { "#[allow(irrefutable_let_patterns)]" } else { "" };
            for (row, variant) in element.table.1.rows.iter().zip(&self.names.parts[table.0]) {
                let name = names::snake(&row.name);
                let is_default = |index| self.default_function(id, index) == name;
                let is_ours = RESERVED_METHODS.contains(&&*name)
                    || (0..model.members_of(id).len()).any(is_default);
                let name = space.claim(if is_ours { format!("get_{name}") } else { name });
                getters.push(format!(
                    "{allow} #[inline] pub fn {name}(&self) -> {option}<&{}> {{ for it in self.{field}.iter() {{ {unwrapped} \
                     if let {}::{variant}(value) = &{open} {{ return {some}(value); }} }} {none} }}",
                    self.rust_type(&row.ty), self.path(table)
                ));
            }
        }
        getters
    }
}
