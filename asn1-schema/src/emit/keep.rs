//! `--keep`: marks the members that are left encoded, kept with their bytes, secret, or exact.

use std::collections::HashSet;

use super::{Memory, attributes, checks, items};
use crate::derived::{RustType, holder};
use crate::diagnostic::{Diagnostic, Error, Severity, suggestion};
use crate::model::{
    Definition, Kind, Member, MemberId, Model, Origin, Role, Type, TypeId, Wrapper,
};

/// How [`Import::keep`](crate::Import::keep) has a member held.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Keep {
    /// In a `Lazy`, which stays encoded until it is asked for.
    Lazy,
    /// In a `WithRaw`, beside the bytes that it came in.
    Raw,
    /// In a `Secret`, which is wiped and never printed. That needs asn1-core's feature `zeroize`.
    Secret,
    /// A string with `CONTAINING`, as the plain string.
    Bytes,
    /// A REAL, or a list of them, as a `Real`: with its base and all its digits.
    Exact,
}

/// The place that stands for every open type with a table.
const OPEN: &str = "open";

/// The place that stands for every REAL.
const REAL: &str = "real";

pub(crate) fn keep(model: &mut Model, all: &[(String, Keep)], memory: Memory) -> Result<(), Error> {
    // `bytes` and `exact` give the others a type to wrap, and a member's own wrapper goes before that of `open`.
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|(place, how)| (place == OPEN, how.wrapper().is_some()));
    all.dedup();
    let (mut has_open, mut done) = (false, HashSet::new());
    for (place, how) in all {
        let kept = match (place == OPEN, how.wrapper()) {
            _ if *how == Keep::Exact && memory != Memory::Owned => {
                Err("a `Real` is on the heap, so `exact` needs owned memory".into())
            }
            _ if place == REAL && *how == Keep::Exact => {
                model.types_mut().for_each(|ty| _ = make_exact(ty));
                Ok(())
            }
            _ if place == REAL => Err("REALs can be `exact`".into()),
            (true, _) if std::mem::replace(&mut has_open, true) => Err(TWICE.into()),
            (true, Some(wrapper @ (Wrapper::Lazy | Wrapper::WithRaw))) => {
                let tables = tables(model);
                model.types_mut().for_each(|ty| wrap_tables(ty, &tables, wrapper));
                Ok(())
            }
            (true, _) => Err("open types can be `lazy` or `raw`".into()),
            (false, _) => members(model, place).and_then(|mut members| {
                // A copy that stayed plain would not be wiped. `bytes` may be a step to `secret`.
                if matches!(how, Keep::Secret | Keep::Bytes) {
                    members.extend(copies(model, &members));
                }
                members.retain(|&member| done.insert((member, *how)));
                members.into_iter().try_for_each(|member| keep_member(model, member, *how, memory))
            }),
        };
        kept.map_err(|why: String| Error::plain(format!("cannot keep {place:?}: {why}")))?;
    }
    Ok(())
}

const TWICE: &str = "it is named twice, to be held in two ways";

impl Keep {
    fn wrapper(self) -> Option<Wrapper> {
        match self {
            Self::Lazy => Some(Wrapper::Lazy),
            Self::Raw => Some(Wrapper::WithRaw),
            Self::Secret => Some(Wrapper::Secret),
            Self::Bytes | Self::Exact => None,
        }
    }
}

/// Marks the REALs that are written in `ty`, and says whether there is one.
fn make_exact(ty: &mut Type) -> bool {
    let mut has_real = false;
    ty.visit_mut(&mut |part| {
        part.is_exact = part.kind == Kind::Real;
        has_real |= part.is_exact;
    });
    has_real
}

/// One warning for all the REALs that are held in an `f64` and can have either base.
pub(crate) fn float_warning(model: &Model) -> Option<Diagnostic> {
    const TEXT: &str = "a REAL is held in an `f64`, which writes a number of base 10 again in base 2 \
        and refuses digits that it cannot hold: `--keep real=exact` keeps both";
    let has_float = |definition: &&Definition| {
        let mut found = false;
        definition.ty.visit(&mut |Type { kind, constraints: held, is_exact, .. }| {
            let has_either_base = held.admits_decimal() && held.real_form().is_none();
            found |= *kind == Kind::Real && !is_exact && has_either_base;
        });
        found
    };
    let first = model.definitions.iter().find(has_float)?;
    Some(model.sources.diagnostic(Severity::Warning, first.span, TEXT.to_owned()))
}

/// For each definition, whether it is an open type with keys.
fn tables(model: &Model) -> Vec<bool> {
    model.ids().map(|id| model.table(id).is_some_and(|table| !table.is_keyless())).collect()
}

/// Wraps the open types themselves, and not a list around them, so that their key reaches them.
fn wrap_tables(ty: &mut Type, tables: &[bool], wrapper: Wrapper) {
    ty.visit_mut(&mut |part| {
        if part.reference().is_some_and(|id| tables[id.0]) {
            part.wrapper.get_or_insert(wrapper);
        }
    });
}

/// What `[Module.]Type.member[.member ..]` names: one member, or one in each instance of a
/// parameterised type.
fn members(model: &Model, path: &str) -> Result<Vec<MemberId>, String> {
    let words: Vec<_> = path.split('.').collect();
    let capitals = words.iter().take_while(|word| word.starts_with(char::is_uppercase)).count();
    let (ty, names) = words.split_at(capitals);
    let ([module @ .., bare], [_, ..], ..=2) = (ty, names, capitals) else {
        return Err(format!("write `Type.member`, with the schema's names, or `{OPEN}`"));
    };
    let is_instance = |&id: &TypeId| {
        let Definition { origin, span, .. } = model[id];
        module.is_empty() && origin == Origin::Instance && model.sources.text(span) == *bare
    };
    let owners = match (model.find(&ty.join(".")), Vec::from_iter(model.ids().filter(is_instance)))
    {
        (Ok(id), _) => vec![id],
        (Err(error), instances) if instances.is_empty() => {
            return Err(error.diagnostics[0].message().to_owned());
        }
        (_, instances) => instances,
    };
    let follow = |owner: TypeId| {
        let first = member(model, &Kind::Reference(owner).into(), bare, names[0]);
        names.windows(2).fold(first, |place, pair| {
            member(model, &member_at(model, place?).ty, pair[0], pair[1])
        })
    };
    let mut places = owners.into_iter().map(follow).collect::<Result<Vec<_>, _>>()?;
    places.sort();
    places.dedup();
    Ok(places)
}

/// The copies that `COMPONENTS OF` has made of the members at `places`.
fn copies(model: &Model, places: &[MemberId]) -> Vec<MemberId> {
    let is_copy = |copy: &Member| {
        let mut originals = places.iter().map(|&place| member_at(model, place));
        copy.span != copy.written_at
            && originals.any(|it| it.written_at == copy.written_at && it.ty.kind == copy.ty.kind)
    };
    let all = model.ids().flat_map(|id| (0..model.members_of(id).len()).map(move |at| (id, at)));
    all.filter(|&place| is_copy(member_at(model, place))).collect()
}

fn member_at(model: &Model, (owner, index): MemberId) -> &Member {
    &model.members_of(owner)[index]
}

/// The member `name` of `ty`, which is called `parent`, or of its elements or contents.
fn member<'a>(
    model: &'a Model,
    mut ty: &'a Type,
    parent: &str,
    name: &str,
) -> Result<MemberId, String> {
    let mut owner = None;
    // A list may be its own element.
    for _ in 0..=model.definitions.len() {
        owner = model.layers(ty).filter_map(Type::reference).last();
        match model.base(ty) {
            Kind::List { element: inner, .. } | Kind::Containing { inner, .. } => ty = inner,
            _ => break,
        }
    }
    let own = |owner: TypeId| (0..model.members_of(owner).len()).map(move |index| (owner, index));
    let places = owner.into_iter().flat_map(own).flat_map(|place| match member_at(model, place) {
        Member { role: Role::Group, ty, .. } => ty.reference().into_iter().flat_map(own).collect(),
        _ => vec![place],
    });
    let name_of = |place: MemberId| member_at(model, place).name.as_str();
    places.clone().find(|&place| name_of(place) == name).ok_or_else(|| {
        format!("`{parent}` has no member {name:?}{}", suggestion(name, places.map(name_of)))
    })
}

fn keep_member(
    model: &mut Model,
    place: MemberId,
    how: Keep,
    memory: Memory,
) -> Result<(), String> {
    let (owner, mut member) = (place.0, member_at(model, place).clone());
    let mut is_wrapped = false;
    member.ty.visit(&mut |part| is_wrapped |= part.wrapper.is_some());
    if is_wrapped {
        return Err(TWICE.into());
    } else if model.all_key_places().any(|way| way.last() == Some(&place)) {
        return Err("it is the key of an open type".into());
    } else if how == Keep::Lazy && model.all_key_places().any(|way| way.contains(&place)) {
        return Err("it holds the key of an open type, and so must be decoded".into());
    } else if !member.defined_by.is_empty()
        && how != Keep::Bytes
        && member.ty.innermost().is_some_and(|id| model.table(id).is_none())
    {
        return Err("it passes a key on to an open type: name the member inside it".into());
    } else if items::is_unit(&member.ty) {
        return Err("a NULL holds nothing".into());
    }
    match (how.wrapper(), &mut member.ty) {
        (None, ty) if how == Keep::Exact => {
            *ty = model.written_out(ty);
            if !matches!(ty.kind, Kind::Real | Kind::List { .. }) || !make_exact(ty) {
                return Err(format!(
                    "`exact` is for a member that is a REAL or a list of them: `{REAL}=exact` is for all"
                ));
            }
        }
        (None, ty) => {
            *ty = model.written_out(ty);
            ty.kind = match ty.kind {
                Kind::Containing { bits: true, .. } => Kind::BitString(Vec::new()),
                Kind::Containing { .. } => Kind::OctetString,
                _ => return Err("`bytes` is for a string with `CONTAINING`".into()),
            };
            member.defined_by.clear();
        }
        (Some(Wrapper::Secret), ty) => {
            *ty = Type { wrapper: Some(Wrapper::Secret), ..model.written_out(ty) };
            match holder(ty) {
                RustType::Integer(_) | RustType::Word(_) | RustType::Array(_) => {}
                RustType::Bytes
                | RustType::Text
                | RustType::Stored("Integer" | "BitString" | "Any") => {
                    if memory == Memory::Arena {
                        return Err("arena types only borrow it, and so cannot wipe it".into());
                    }
                }
                _ => {
                    return Err("`secret` is for a string or an INTEGER: name the members inside \
                        it, or keep a `CONTAINING` as `bytes` too"
                        .into());
                }
            }
        }
        (Some(wrapper), ty) if !member.defined_by.is_empty() => {
            wrap_tables(ty, &tables(model), wrapper);
        }
        (Some(wrapper), ty) => {
            // The wrapper takes tags but no constraints, so those need a type of their own.
            if !attributes::untagged(ty, memory).is_empty() || checks::has_checks(ty) {
                let named = Kind::Reference(TypeId(model.definitions.len())).into();
                let mut inner = std::mem::replace(ty, named);
                ty.tags = std::mem::take(&mut inner.tags);
                model.definitions.push(Definition {
                    name: format!("{}-{}", model[owner].name, member.name),
                    module: model[owner].module,
                    origin: Origin::Inline,
                    docs: Vec::new(),
                    ty: inner,
                    span: member.span,
                });
            }
            ty.wrapper = Some(wrapper);
        }
    }
    model.set_member(place, member);
    if how == Keep::Bytes {
        model.link_keys();
    }
    Ok(())
}
