//! The ways from open types to their keys.
//!
//! A key that is outside the type that holds the open type is passed in through each member on the
//! way. Those members all get [`Member::defined_by`].

use std::collections::{BTreeSet, HashMap, HashSet};

use super::{
    Check, ComponentList, Condition, Kind, Member, Model, Origin, Presence, Role, Row, Source,
    Table, Type, TypeId, Value,
};
use crate::source::Span;

/// Where a key is, as seen from a member.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct KeyPath {
    /// How many SEQUENCEs, SETs and CHOICEs to leave first. A group does not count.
    pub up: usize,
    /// The identifier of a member there, of a member of that, and so on.
    pub names: Vec<String>,
}

/// A definition, and the index of one of its members.
pub(crate) type MemberId = (TypeId, usize);

/// The keys that a type needs from the member that holds it.
#[derive(Clone)]
struct Need {
    paths: Vec<KeyPath>,
    table: TypeId,
    /// The open members that they are for.
    users: Vec<MemberId>,
}

struct Linker<'m> {
    model: &'m mut Model,
    needs: HashMap<TypeId, Option<Need>>,
    /// The open members whose keys cannot reach them, and why.
    cut_off: Vec<(MemberId, &'static str)>,
    /// The pairs of tables that are given the same keys from outside a type.
    twins: Vec<[TypeId; 2]>,
}

impl Type {
    /// The definition that it refers to, or that its elements or contents do.
    pub(crate) fn innermost(&self) -> Option<TypeId> {
        match &self.kind {
            Kind::List { element: inner, .. } | Kind::Containing { inner, .. } => inner.innermost(),
            _ => self.reference(),
        }
    }
}

impl Member {
    /// Whether it is a list with `DEFAULT {}`, which holds no open type and so goes with any key.
    pub(crate) fn has_empty_default(&self) -> bool {
        matches!(&self.presence, Presence::Default(Value::List(all)) if all.is_empty())
    }
}

impl Model {
    pub(crate) fn members_of(&self, owner: TypeId) -> &[Member] {
        self[owner].ty.kind.members().map_or(&[], |all| &all.members)
    }

    pub(crate) fn table(&self, id: TypeId) -> Option<&Table> {
        if let Kind::Table(table) = &self[id].ty.kind { Some(table) } else { None }
    }

    /// The definition behind all the references of `ty`.
    pub(crate) fn definition_of(&self, ty: &Type) -> Option<TypeId> {
        self.layers(ty).filter_map(Type::reference).last()
    }

    /// The member `name` of `owner`, after its group if it is in one.
    pub(crate) fn places(&self, owner: TypeId, name: &str) -> Option<Vec<MemberId>> {
        self.members_of(owner).iter().enumerate().find_map(|(index, member)| match member.role {
            Role::Group => {
                Some([vec![(owner, index)], self.places(member.ty.reference()?, name)?].concat())
            }
            _ => (member.name == name).then(|| vec![(owner, index)]),
        })
    }

    /// The members that `path` leads through, unless it starts outside `owner`.
    pub(crate) fn key_places(&self, owner: TypeId, path: &KeyPath) -> Option<Vec<MemberId>> {
        let mut places = self.places(owner, path.names.first().filter(|_| path.up == 0)?)?;
        for name in &path.names[1..] {
            let &(outer, index) = places.last()?;
            places
                .extend(self.places(self.definition_of(&self.members_of(outer)[index].ty)?, name)?);
        }
        Some(places)
    }

    /// The way to each key, from the type that has it.
    pub(crate) fn all_key_places(&self) -> impl Iterator<Item = Vec<MemberId>> {
        self.ids().flat_map(move |owner| {
            let paths = self.members_of(owner).iter().flat_map(|member| &member.defined_by);
            paths.filter_map(move |path| self.key_places(owner, path))
        })
    }

    /// Gives their keys to the members that pass them on. An open type that its keys cannot reach
    /// loses its table: this gives where each such member is written, and why.
    pub(crate) fn link_keys(&mut self) -> Vec<(Span, &'static str)> {
        let mut encoded = Vec::new();
        loop {
            let (needs, cut_off, twins) = Default::default();
            let mut linker = Linker { model: self, needs, cut_off, twins };
            linker.run();
            let (Linker { cut_off, twins, .. }, before) = (linker, encoded.len());
            for ((owner, index), why) in cut_off {
                let mut member = self.members_of(owner)[index].clone();
                encoded.extend(
                    self.forget_table(&mut member, why).then_some((member.written_at, why)),
                );
                self.set_member((owner, index), member);
            }
            if encoded.len() == before {
                self.even_out(&twins);
                return encoded;
            }
        }
    }

    /// Gives both tables of each pair the same keys in the same order, since a derived type passes
    /// on the index of a row. A row that is added for that admits no value (X.682 10.19).
    fn even_out(&mut self, pairs: &[[TypeId; 2]]) {
        let mut groups = Vec::<BTreeSet<TypeId>>::new();
        for pair in pairs {
            let joined = groups.extract_if(.., |group| pair.iter().any(|id| group.contains(id)));
            let joined = joined.flatten().chain(*pair).collect();
            groups.push(joined);
        }
        let text = "the object that the key selects has no type here".to_owned();
        let refusal = Check { condition: Condition::FALSE, text, source: Source::Subtype };
        let vacant = Type { checks: vec![refusal], ..Kind::Any.into() };
        for group in groups {
            let rows = group.iter().filter_map(|&id| self.table(id)).flat_map(|it| &it.rows);
            let mut seen = HashSet::new();
            let rows = rows.filter(|row| seen.insert(&row.key));
            let all = Vec::from_iter(rows.map(|row| Row { ty: vacant.clone(), ..row.clone() }));
            for id in group {
                let Kind::Table(table) = &mut self.definitions[id.0].ty.kind else { continue };
                let own = Vec::from_iter(all.iter().map(|row| table.row(&row.key).map(|it| it.0)));
                for column in &mut table.columns {
                    column.values = own.iter().map(|&at| column.values.get(at?)?.clone()).collect();
                }
                let rows =
                    all.iter().zip(own).map(|(row, at)| at.map_or(row, |at| &table.rows[at]));
                table.rows = rows.cloned().collect();
            }
        }
    }

    pub(crate) fn set_member(&mut self, (owner, index): MemberId, member: Member) {
        if let Some(all) = self.definitions[owner.0].ty.kind.members_mut() {
            all.members[index] = member;
        }
    }

    /// Whether all rules send the member `first` of `owner` before `second`.
    fn is_before(&self, owner: TypeId, first: usize, second: usize) -> bool {
        let (a, b) = (&self.members_of(owner)[first], &self.members_of(owner)[second]);
        let tags = |member: &Member| {
            let tags = self.first_tags(&member.ty).unwrap_or_default();
            Vec::from_iter(tags.iter().map(|tag| (tag.class, tag.number)))
        };
        let is_sorted =
            matches!(self[owner].ty.kind, Kind::Set(_)) && ![a.role, b.role].contains(&Role::Group);
        first < second
            && (a.role == Role::Root || b.role != Role::Root)
            && (!is_sorted || tags(a).last() < tags(b).first())
    }
}

impl Linker<'_> {
    fn run(&mut self) {
        for id in self.model.ids() {
            self.need(id);
        }
        // Only a member can pass a key on.
        let holders = self.model.definitions.iter().filter(|each| each.ty.kind.members().is_none());
        let types =
            holders.map(|each| &each.ty).chain(self.model.constants.iter().map(|each| &each.ty));
        let is_named =
            |id: &TypeId| !matches!(self.model[*id].origin, Origin::Inline | Origin::Group);
        let alone: Vec<_> =
            types.flat_map(Type::references).chain(self.model.ids().filter(is_named)).collect();
        for id in alone {
            if let Some(need) = self.need(id) {
                self.cut(&need, OUTSIDE);
            }
        }
    }

    fn cut(&mut self, need: &Need, why: &'static str) {
        self.cut_off.extend(need.users.iter().map(|&user| (user, why)));
    }

    fn need(&mut self, owner: TypeId) -> Option<Need> {
        if let Some(known) = self.needs.get(&owner) {
            return known.clone();
        }
        self.needs.insert(owner, None);
        let mut whole = None::<Need>;
        for index in 0..self.model.members_of(owner).len() {
            let Some(need) = self.link((owner, index)) else { continue };
            let Some(whole) = &mut whole else {
                whole = Some(need);
                continue;
            };
            let pair = [whole.table, need.table];
            let [Some(a), Some(b)] = pair.map(|id| self.model.table(id)) else { continue };
            // Under a key that an extensible table lacks any value is valid, unless its object says not.
            let covers = |a: &Table, b: &Table| {
                let known =
                    HashSet::<_>::from_iter(a.rows.iter().map(|row| &row.key).chain(&a.vacant));
                !a.extensible || b.rows.iter().all(|row| known.contains(&row.key))
            };
            if whole.paths == need.paths && covers(a, b) && covers(b, a) {
                self.twins.push(pair);
                whole.users.extend(need.users);
            } else {
                self.cut(&need, "a member beside it takes other keys from outside their type");
            }
        }
        self.needs.insert(owner, whole.clone());
        whole
    }

    /// Gives the member at `place` its keys, and says which of them are outside its type.
    fn link(&mut self, place @ (owner, index): MemberId) -> Option<Need> {
        let member = &self.model.members_of(owner)[index];
        let inner = member.ty.innermost()?;
        let need = if self.model.table(inner).is_some() {
            Need { paths: member.defined_by.clone(), table: inner, users: vec![place] }
        } else {
            let is_in_place = matches!(self.model[inner].origin, Origin::Inline | Origin::Group);
            let need = if is_in_place { self.need(inner) } else { None };
            let ComponentList { members, .. } =
                self.model.definitions[owner.0].ty.kind.members_mut()?;
            members[index].defined_by = need.iter().flat_map(|need| need.paths.clone()).collect();
            need?
        };
        let (is_group, mut outer, mut own) =
            (self.model[owner].origin == Origin::Group, Vec::new(), Vec::new());
        for path in &need.paths {
            match (self.model.key_places(owner, path), path.up.checked_sub(usize::from(!is_group)))
            {
                (Some(places), _) => own.push(places[0].1),
                (None, Some(up)) => outer.push(KeyPath { up, ..path.clone() }),
                (None, None) => self.cut(&need, OUTSIDE),
            }
        }
        own.dedup();
        own.push(index);
        if !own.windows(2).all(|pair| self.model.is_before(owner, pair[0], pair[1])) {
            self.cut(&need, "some rules send its key after it");
        }
        let member = &self.model.members_of(owner)[index];
        if matches!(&member.presence, Presence::Default(value) if *value != Value::Opaque)
            && !member.has_empty_default()
        {
            self.cut(&need, "what holds it has a DEFAULT, and its key is outside that");
        } else if !outer.is_empty() && self.model.may_have_default(member) {
            self.cut(&need, "it has a DEFAULT, and its key is outside its type");
        }
        (!outer.is_empty()).then_some(Need { paths: outer, ..need })
    }
}

const OUTSIDE: &str = "it is used where its key is not";
