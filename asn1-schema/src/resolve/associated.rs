//! `WITH COMPONENTS` on the types whose components are those of an *associated type* of X.680, and
//! not the ones that are held and sent.

use super::progress::Resolved;
use super::resolver::Resolver;
use super::scope::Site;
use crate::model::{Condition, Kind, Member, Presence, Type};
use crate::source::Span;
use crate::syntax::Parser;
use crate::syntax::ast::{ComponentConstraints, Reference, Tokens};

const IDENTIFICATION: &str = "identification";
const DESCRIPTOR: &str = "data-value-descriptor";
const DIRECT: &str = "direct-reference";
const INDIRECT: &str = "indirect-reference";

fn present(name: &str) -> Condition {
    Condition::has(name, Condition::TRUE)
}

/// What it means for the references of an EXTERNAL that its identification is `alternative`, and
/// meets `inner` (X.690 8.18.4).
fn references(alternative: &str, inner: Condition) -> Condition {
    let (direct, indirect) = (present(DIRECT), present(INDIRECT));
    match alternative {
        "syntax" => Condition::all([Condition::has(DIRECT, inner), indirect.negated()]),
        "presentation-context-id" => {
            Condition::all([direct.negated(), Condition::has(INDIRECT, inner)])
        }
        "context-negotiation" => {
            let both = inner.with_members(&|name, inner| {
                Condition::has(if name == "transfer-syntax" { DIRECT } else { INDIRECT }, inner)
            });
            Condition::all([direct, indirect, both])
        }
        _ => Condition::FALSE,
    }
}

/// The same for the component `name` of the associated type of EXTERNAL (X.680 37.5).
fn external(name: &str, inner: Condition) -> Condition {
    match name {
        IDENTIFICATION => inner.with_members(&references),
        "data-value" if inner == Condition::TRUE => inner,
        // Only one alternative has the value as octets.
        "data-value" => {
            let others = Condition::all([present("octet-aligned").negated(), Condition::UNSAID]);
            let octets = Condition::has("octet-aligned", inner);
            Condition::has("encoding", Condition::any([octets, others]))
        }
        _ => Condition::has(name, inner),
    }
}

impl Resolver<'_> {
    fn builtin(&mut self, name: &str, site: &Site, span: Span) -> Resolved<Type> {
        self.referenced_type(&Reference::builtin(name, Vec::new(), span), site)
    }

    /// X.680 38.4.4.
    pub(super) fn duration_components(
        &mut self,
        block: &Tokens,
        site: &Site,
        span: Span,
    ) -> Resolved<Condition> {
        let written = self.inside(block, Parser::component_constraints)?;
        let equivalent = self.builtin("DurationEquivalent", site, span)?;
        let kind = self.base(&equivalent, true)?.kind;
        let condition =
            self.with_components(&written, &self.flat_members(&kind), false, site, span)?;
        Ok(condition.with_members(&|name, inner| match name {
            "fractional-part" => Condition::all([present("number-of-digits"), inner]),
            _ => Condition::has(name, inner),
        }))
    }

    /// The condition, if `members` are those of an EXTERNAL, an EMBEDDED PDV or a CHARACTER STRING,
    /// and `written` names those of its associated type.
    pub(super) fn embedded_components(
        &mut self,
        written: &ComponentConstraints,
        members: &[Member],
        site: &Site,
        span: Span,
    ) -> Resolved<Option<Condition>> {
        let is_own = |name: &str| members.iter().any(|member| member.name == name);
        let builtin = self.modules.last().map(|module| module.name.span.file);
        let is_builtin = |member: &Member| Some(member.span.file) == builtin;
        let (descriptor, value) = match members {
            _ if !members.iter().all(is_builtin) => return Ok(None),
            [first, _, descriptor, _]
                if first.name == DIRECT
                    && !written.named.iter().all(|it| is_own(&it.name.text)) =>
            {
                (descriptor.clone(), Member::required("data-value", Kind::OctetString.into()))
            }
            [first, value] if first.name == IDENTIFICATION => {
                let descriptor =
                    Member::required(DESCRIPTOR, self.builtin("ObjectDescriptor", site, span)?);
                (Member { presence: Presence::Optional, ..descriptor }, value.clone())
            }
            _ => return Ok(None),
        };
        let identification =
            Member::required(IDENTIFICATION, self.builtin("Identification", site, span)?);
        let condition =
            self.with_components(written, &[identification, descriptor, value], false, site, span)?;
        if is_own(DIRECT) {
            return Ok(Some(condition.with_members(&external)));
        }
        // These have no descriptor, and a predefined identification has one alternative.
        let kind = self.base(&members[0].ty, true)?.kind;
        let alternatives = self.flat_members(&kind);
        let alternative = |name: &str, inner| match alternatives.iter().any(|it| it.name == name) {
            true => Condition::has(name, inner),
            false => Condition::FALSE,
        };
        Ok(Some(condition.with_members(&|name, inner| match name {
            IDENTIFICATION => Condition::has(name, inner.with_members(&alternative)),
            DESCRIPTOR => Condition::FALSE,
            _ => Condition::has(name, inner),
        })))
    }
}
