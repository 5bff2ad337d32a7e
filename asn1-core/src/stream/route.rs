//! The way from the start of a BER message to a list inside it, in tags.

use alloc::{format, string::String, vec, vec::Vec};
use core::fmt;

use crate::ber::header::Header;
use crate::spec::{Form, Head, Tag};

/// More levels than this mean that a type holds itself with no member between.
const MAX_LEVELS: usize = 256;

/// Why a path leads to no list whose elements can be read one at a time.
///
/// It reads like `` `batch` has no member `cals`; it has `sender` and `calls` ``.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct PathError(pub(crate) String);

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for PathError {}

/// A type where it is used, with its tags there: of a derived type, or of the interpreter.
pub(crate) trait Site<'n>: Copy {
    fn node(self) -> RouteStep<'n, Self>;
}

pub(crate) enum RouteStep<'n, S> {
    Explicit(Tag, S),
    /// A SEQUENCE, SET or CHOICE. The members of an extension group stand in its place.
    Members(Tag, Head, Vec<Member<'n, S>>),
    List(Tag, S),
    /// Any other type. With [`Tag::NONE`] it can have any tag.
    Leaf(Tag),
}

pub(crate) struct Member<'n, S> {
    /// The name in Rust, and the ASN.1 identifier.
    pub names: [&'n str; 2],
    pub optional: bool,
    pub site: S,
}

/// How an encoding of one member can start.
#[derive(Default)]
pub(super) struct Start {
    pub tags: Vec<Tag>,
    /// Whether other tags can start it too: it is an open type, or an extensible CHOICE.
    pub is_open: bool,
    pub optional: bool,
}

impl Start {
    fn of<'n>(site: impl Site<'n>, optional: bool) -> Self {
        let mut start = Self { optional, ..Self::default() };
        start.add(site);
        start
    }

    fn add<'n>(&mut self, site: impl Site<'n>) {
        match site.node() {
            RouteStep::Members(_, head, members) if head.form == Form::Choice => {
                self.is_open |= head.extensible;
                members.into_iter().for_each(|member| self.add(member.site));
            }
            RouteStep::Leaf(Tag::NONE) => self.is_open = true,
            RouteStep::Explicit(tag, _)
            | RouteStep::Members(tag, ..)
            | RouteStep::List(tag, _)
            | RouteStep::Leaf(tag) => {
                self.tags.push(tag);
            }
        }
    }
}

/// The elements that are side by side in the stream, or in one element on the way to the list.
pub(super) struct Level {
    pub members: Vec<Start>,
    /// The member that leads to the list.
    pub wanted: usize,
    /// Its tag if it does: it may be a CHOICE, whose other alternatives do not.
    pub tag: Tag,
    /// Whether its absence is an error.
    pub required: bool,
    /// Whether a member can come any number of times, as in a list.
    pub repeats: bool,
    pub extensible: bool,
}

impl Level {
    fn single<'n>(site: impl Site<'n>, repeats: bool) -> Self {
        let members = vec![Start::of(site, false)];
        Self { members, wanted: 0, tag: Tag::NONE, required: !repeats, repeats, extensible: false }
    }

    /// The tag of an element as a member has it, which may be by its octets. To such a member a
    /// small number in the long form is another tag.
    pub(super) fn tag_of(&self, header: &Header) -> Tag {
        let mut tags = self
            .members
            .iter()
            .flat_map(|member| &member.tags)
            .filter(|tag| tag.plain() == header.tag);
        let exact = tags.clone().find(|tag| tag.is_long() == header.long_tag);
        exact.or_else(|| tags.find(|tag| !tag.is_long())).copied().unwrap_or(header.tag)
    }

    /// The member that an element with `tag` is, when those before `next` have been passed.
    pub(super) fn member(&self, next: usize, tag: Tag) -> Option<usize> {
        let all = &self.members;
        let upcoming = (next..all.len()).take_while(|at| *at == next || all[at - 1].optional);
        let has_tag = |at: &usize| all[*at].tags.contains(&tag);
        (upcoming.clone().find(has_tag))
            .or_else(|| upcoming.clone().find(|at| all[*at].is_open && all[*at].tags.is_empty()))
            .or_else(|| (next..all.len()).chain(0..next).find(has_tag))
            .or_else(|| upcoming.clone().chain(0..all.len()).find(|at| all[*at].is_open))
    }
}

/// The levels from the stream down to the one in which the list stands.
pub(crate) struct Route(pub(super) Vec<Level>);

impl Route {
    /// Follows the names in `path` from `site`. Also gives the element of the list at its end.
    pub(crate) fn find<'n, S: Site<'n>>(mut site: S, path: &str) -> Result<(Self, S), PathError> {
        let mut steps = path.split('.').filter(|step| !step.is_empty()).peekable();
        let (mut levels, mut level) = (Vec::new(), Level::single(site, true));
        let mut here = String::from("the message");
        while levels.len() < MAX_LEVELS {
            let (tag, inner) = match (site.node(), steps.peek().copied()) {
                (RouteStep::List(tag, element), None) => {
                    levels.push(Level { tag, ..level });
                    return Ok((Self(levels), element));
                }
                (RouteStep::List(tag, element), Some(_)) => {
                    site = element;
                    (tag, Level::single(site, true))
                }
                (RouteStep::Explicit(tag, inner), _) => {
                    site = inner;
                    (tag, Level::single(site, false))
                }
                (RouteStep::Members(tag, head, members), Some(step)) => {
                    let Some(wanted) = members.iter().position(|it| it.names.contains(&step))
                    else {
                        let (step, names) = (step.escape_debug(), listed(&members));
                        return Err(PathError(format!(
                            "{here} has no member `{step}`; it has {names}"
                        )));
                    };
                    (site, here) = (members[wanted].site, format!("`{step}`"));
                    steps.next();
                    if head.form == Form::Choice {
                        continue;
                    }
                    let (required, extensible) = (!members[wanted].optional, head.extensible);
                    let members =
                        members.iter().map(|it| Start::of(it.site, it.optional)).collect();
                    (tag, Level { members, wanted, tag, required, repeats: false, extensible })
                }
                (RouteStep::Members(_, _, members), None) => {
                    return Err(PathError(format!(
                        "{here} is no list; it has {}",
                        listed(&members)
                    )));
                }
                (RouteStep::Leaf(_), _) => break,
            };
            levels.push(Level { tag, ..core::mem::replace(&mut level, inner) });
        }
        Err(PathError(match steps.next() {
            Some(step) => format!(
                "{here} has no member `{}`; a path leads only through SEQUENCE, SET, CHOICE and lists",
                step.escape_debug()
            ),
            None => format!("{here} is no list"),
        }))
    }
}

fn listed<S>(members: &[Member<'_, S>]) -> String {
    let names: Vec<_> = members.iter().map(|member| format!("`{}`", member.names[0])).collect();
    match names.split_last() {
        None => "no members".into(),
        Some((only, [])) => only.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
    }
}
