//! Decodes a typed value from the bytes of an `_encoded`. They are in a buffer that will be gone,
//! while the type may borrow from the message. So a binary decoder reads them with a context of its
//! own, and [`Detached`] stands between that and the walk, and lends nothing.

use super::check::skip_bits;
use super::parts::Parts;
use crate::ber::header;
use crate::calls::with_binary_rules;
use crate::codec::{
    Additions, Alternative, Backend, Call, Checkpoint, Contents, Context, Decoder, Estimate, Fail,
    Picked, Raw, RawContents, Remainder, RuleId, Shortfall, Step, Take, Visit,
};
use crate::error::ErrorKind;
use crate::spec::{Constraints, Items, Member, Members, Tag, Wide};

impl Parts {
    /// Gives `visit` a decoder of `hex`, for a value whose place has `tag`.
    pub(crate) fn decode<'de, V: Visit<'de>>(
        mut self,
        cx: &Context<'de>,
        hex: &[u8],
        tag: Tag,
        visit: V,
    ) -> Step<V::Output> {
        let unused = if self.lead.is_none() { self.unused(hex) } else { None };
        let Raw { rules, lead, .. } = self.typed(cx)?;
        let own = Context::new(&self.options(cx), rules, hex);
        // They have the tag of the place in which they were received or made.
        let tag = match header::parse_tag(hex, 0) {
            Ok((received, _)) if rules.family() == RuleId::Ber && !tag.is_none() => received,
            _ => tag,
        };
        let enclosures = cx.enclosures.get();
        let value = with_binary_rules!(
            rules, R => Detached { d: R::decoder(&own), own: &own, cx }.run(lead, unused, tag, visit),
            else Err(cx.fail(ErrorKind::Malformed, "`_encoded` needs binary rules here", 0))
        );
        cx.enclosures.set(enclosures);
        value.map_err(|Fail| cx.adopt(Call::take_error(cx, "").moved_to(self.at + cx.base.get())))
    }
}

struct Detached<'c, 'de, 't, D> {
    d: D,
    own: &'c Context<'t>,
    /// That of the call, which is the one that the walk sees.
    cx: &'c Context<'de>,
}

impl<'de, 't, D: Decoder<'t>> Detached<'_, 'de, 't, D> {
    fn run<V: Visit<'de>>(
        mut self,
        lead: u8,
        unused: Option<u8>,
        tag: Tag,
        visit: V,
    ) -> Step<V::Output> {
        let (cx, all) = (self.cx, self.own.input.len());
        let outer = cx.shortfall.take();
        if let Some(unused) = unused {
            self.resume_contents(unused);
        }
        let value = skip_bits(&mut self, lead.into()).and_then(|()| visit.visit(&mut self, tag));
        let value = value.inspect_err(|_| cx.shortfall.set(outer))?;
        cx.leave_contents(outer, D::RULES, 0)?;
        if unused != Some(Shortfall::EMPTY) && self.finish()? < all {
            return Err(cx.fail(ErrorKind::Malformed, "`_encoded` has bytes after its value", 0));
        }
        Ok(value)
    }

    /// Runs a step of the decoder, and keeps the two contexts alike.
    #[inline]
    fn relay<T>(&mut self, step: impl FnOnce(&mut D) -> Step<T>) -> Step<T> {
        self.own.allow.set(self.cx.allow.get());
        self.own.enclosures.set(self.cx.enclosures.get());
        self.own.shortfall.set(self.cx.shortfall.get());
        if self.cx.must_wipe() {
            self.own.note_secret();
        }
        let result = step(&mut self.d);
        self.cx.enclosures.set(self.own.enclosures.get());
        self.cx.shortfall.set(self.own.shortfall.get());
        result.map_err(|Fail| pass_on_error(self.own, self.cx))
    }
}

/// A step can also fail in `take`, whose error is in the call's context already.
#[cold]
fn pass_on_error(own: &Call, cx: &Call) -> Fail {
    if own.failure().is_some() {
        cx.adopt(own.take_error(""));
        // The walk may take the failure back, and go on.
        own.drop_error();
    }
    Fail
}

#[inline]
fn detach<'de, 's>(cx: &'s Context<'de>, found: RawContents<'_, 's>) -> RawContents<'de, 's> {
    let contents = match found.contents {
        Contents::Lent(octets) => Contents::Passing(octets),
        Contents::Passing(octets) => Contents::Passing(octets),
        Contents::Text(text) => Contents::Text(text),
        Contents::Pieces(len, pieces) => Contents::Pieces(len, pieces),
    };
    RawContents { cx, at: found.at, contents }
}

/// Steps that can fail.
macro_rules! relayed {
    ($($name:ident($($arg:ident: $type:ty),*) -> $output:ty;)*) => {$(
        fn $name(&mut self, $($arg: $type),*) -> Step<$output> {
            self.relay(|d| d.$name($($arg),*))
        }
    )*};
}

/// Steps that give contents, and something `$more`, to a `take`.
macro_rules! taking {
    ($($name:ident($($arg:ident: $type:ty),*) -> $output:ty, $more:ty;)*) => {$(
        fn $name<T>(&mut self, $($arg: $type,)* take: impl Take<'de, T, $more>) -> Step<$output> {
            let cx = self.cx;
            self.relay(|d| {
                d.$name($($arg,)* |found: RawContents<'t, '_>, more| take(detach(cx, found), more))
            })
        }
    )*};
}

/// The steps that only make a decoder quicker are left to their plain defaults.
impl<'de, 't, D: Decoder<'t>> Decoder<'de> for Detached<'_, 'de, 't, D> {
    const RULES: RuleId = D::RULES;
    const COMPACT: bool = D::COMPACT;
    const DECLARATION_ORDER: bool = D::DECLARATION_ORDER;

    type Frame = D::Frame;
    type List = D::List;
    type Level = D::Level;
    type Contained = D::Contained;
    type Mark = D::Mark;

    relayed! {
        boolean(tag: Tag) -> bool;
        null(tag: Tag) -> ();
        rewind(to: &Checkpoint) -> ();
        word(tag: Tag, c: &Constraints<'_>) -> u64;
        wide(tag: Tag, c: &Constraints<'_>) -> Wide;
        enumerated(tag: Tag, items: Items<'_>) -> Picked;
        real(tag: Tag, c: &Constraints<'_>) -> f64;
        exact_real(tag: Tag, c: &Constraints<'_>) -> crate::Real;
        begin_explicit(tag: Tag) -> D::Level;
        end_explicit(level: D::Level) -> ();
        begin_open() -> D::Level;
        end_open(level: D::Level) -> ();
        begin_containing(tag: Tag, c: &Constraints<'_>) -> D::Contained;
        end_containing(contained: D::Contained) -> ();
        begin_sequence(tag: Tag, table: impl Members) -> D::Frame;
        begin_member(frame: &mut D::Frame, table: impl Members, index: usize) -> Option<D::Level>;
        end_member(member: Member, level: D::Level) -> ();
        begin_group(parent: &mut D::Frame, member: Member, all: impl Members) -> Option<D::Frame>;
        end_sequence(frame: &mut D::Frame, table: impl Members) -> ();
        choice(table: impl Members) -> usize;
        begin_alternative(member: Member) -> D::Level;
        end_alternative(member: Member, level: D::Level) -> ();
        begin_list(tag: Tag, c: &Constraints<'_>) -> D::List;
        next_element(list: &mut D::List, c: &Constraints<'_>) -> bool;
        end_list(list: D::List, c: &Constraints<'_>) -> ();
    }

    taking! {
        integer(tag: Tag, c: &Constraints<'_>) -> T, ();
        contents(tag: Tag) -> T, ();
        oid(tag: Tag, relative: bool) -> T, ();
        time_text(tag: Tag) -> T, ();
        octets(tag: Tag, c: &Constraints<'_>) -> T, ();
        text(tag: Tag, c: &Constraints<'_>) -> T, ();
        bits(tag: Tag, c: &Constraints<'_>) -> T, u8;
        any(bare: bool) -> T, ();
        element(tag: Tag, bare: bool) -> T, bool;
        refused(bare: bool) -> T, ();
        remainder(tag: Tag) -> T, Remainder;
        raw(mark: D::Mark) -> T, Raw;
        unknown_additions(frame: &mut D::Frame, all: impl Members, at: usize) -> Option<T>, Additions;
        unknown_alternative(table: impl Members) -> T, Alternative;
    }

    fn context(&self) -> &Context<'de> {
        self.cx
    }

    fn depth(&mut self) -> &mut u32 {
        self.d.depth()
    }

    fn position(&self) -> usize {
        self.d.position()
    }

    fn finish(self) -> Step<usize> {
        self.d.finish().map_err(|Fail| pass_on_error(self.own, self.cx))
    }

    fn resume(&mut self, raw: Raw) {
        self.own.enclosures.set(self.cx.enclosures.get());
        self.d.resume(raw);
    }

    fn rules_of_any(&self, bare: bool) -> RuleId {
        self.d.rules_of_any(bare)
    }

    fn checkpoint(&self) -> Checkpoint {
        self.d.checkpoint()
    }

    fn abandon_containing(&mut self, contained: D::Contained) {
        self.d.abandon_containing(contained);
    }

    fn mark(&self) -> D::Mark {
        self.d.mark()
    }

    fn end_group(&mut self, parent: &mut D::Frame, group: D::Frame) {
        self.d.end_group(parent, group);
    }

    fn tag_shift(frame: &D::Frame) -> u32 {
        D::tag_shift(frame)
    }

    fn estimate(&self, list: &D::List, small: bool) -> Estimate {
        self.d.estimate(list, small)
    }
}
