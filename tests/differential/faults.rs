//! The values that a peer is known to get wrong, which are therefore not sent to it. The numbers
//! are those of `tests/cases/ORACLES.md`.

use asn1_core::Any;
use asn1_core::dynamic::Value;
use asn1_core_suite::{Rule, peers::Peer, with_rule};
use asn1_schema::model::{Kind, Model, Type, TypeId};

use crate::random::Receiver;

#[derive(Clone, Copy)]
pub struct Faults {
    pub peer: Peer,
    pub rule: Rule,
}

impl Receiver for Faults {
    const RICH_VALUES: usize = 150;
    const RICH_DEPTH: usize = 12;

    fn any(&self, number: u16) -> Any {
        with_rule!(self.rule, R => Any::from_value::<R>(&number)).unwrap()
    }

    fn gets_wrong(&self, model: &Model, ty: &Type, value: &Value<'_>) -> bool {
        // 1.1: the peers pad after a zero length.
        let size = model.constraints(ty).size;
        let pads = self.rule == Rule::Aper && size.is_some_and(|size| size.fixed().is_none());
        // Within the recursions of X.420's modules, Erlang loses the tag of this and of three more.
        let is_named = |id: TypeId| ["IPM", "MessageData"].contains(&model[id].name.as_str());
        let is_alias = ty.tags.is_empty() && matches!(ty.kind, Kind::Reference(id) if is_named(id));
        match (model.base(ty), value) {
            _ if is_alias => true,
            (_, Value::OctetString(octets)) => pads && octets.is_empty(),
            (_, Value::Text(text)) => pads && text.is_empty(),
            (_, Value::BitString(bits)) => pads && bits.is_empty(),
            // pycrate reads an EXTERNAL as the type of X.680 37.5, not as X.690 8.18 sends it.
            (Kind::Sequence(all), _) if self.peer == Peer::Pycrate => {
                all.members.first().is_some_and(|first| first.name == "direct-reference")
            }
            // pycrate does not know INSTANCE OF under an implicit tag, and takes one nameless type of
            // an object set for another.
            (
                _,
                Value::Choice("otherName", _) | Value::Open("CHOICE" | "SEQUENCE OF" | "SET", _),
            ) => self.peer == Peer::Pycrate,
            // The peers keep the marker of a SIZE under a further constraint, against X.680 50.8.
            (_, Value::List(_))
                if !ty.checks.is_empty()
                    && matches!(ty.kind, Kind::Reference(id) if model[id].name == "PathPredicted") =>
            {
                true
            }
            // Erlang expects a tag twice in a component from `COMPONENTS OF BILATERAL.&id`.
            (Kind::Sequence(_), _) => value.get("bilateral-information").is_some(),
            (Kind::List { set: false, .. }, Value::List(all)) => {
                all.iter().any(|element| element.get("property-name").is_some())
            }
            (_, Value::Choice("property-list", _)) => true,
            (Kind::Set(_), _) => value.get("link-roles").is_some(),
            // 1.6: Erlang takes an implicit tag on a tagged CHOICE for an explicit one.
            (Kind::Choice(_), _) if self.peer == Peer::Erlang && self.rule == Rule::Der => {
                ty.tags.last().is_some_and(|tag| !tag.explicit)
            }
            _ => false,
        }
    }

    /// 1.7: in BER, Erlang pads named bits with zeros to their greatest size, and pycrate wants
    /// the zeros of their least. So the bit at this size, if there is one, is to be the last set.
    fn last_named_bit(&self, model: &Model, ty: &Type) -> Option<usize> {
        let is_named = matches!(model.base(ty), Kind::BitString(names) if !names.is_empty());
        let size = model.constraints(ty).size.filter(|_| is_named && self.rule.is("ber der"))?;
        size.root.max().or(size.root.min())?.unsigned().map(|size| size as usize)
    }
}

/// A module of ITS in notation that pycrate can compile, with the same encodings.
pub fn its_for_pycrate(text: &str) -> String {
    // It fails to intersect two extensible sizes.
    let mut text = text.replace(
        "SequenceOfCartesianPosition3d (SIZE(3..16,...))",
        "SEQUENCE (SIZE(3..16,...)) OF CartesianPosition3d",
    );
    // It takes the parts of these unions for values.
    while let Some(start) = text.find("((WITH COMPONENT") {
        let mut depth = 0;
        let length = text[start..].find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        text.replace_range(start..=start + length.unwrap(), "");
    }
    text
}
