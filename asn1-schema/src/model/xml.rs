//! The names that XER gives to types.

use super::{Kind, Model, Origin, Type};
use crate::diagnostic::{Diagnostic, Severity};
use crate::syntax::ast::BUILTIN;
use crate::syntax::{Lexeme, lex};

impl Model {
    /// A warning at the first of XER's encoding instructions, if the schema has any.
    pub fn extended_xer(&self) -> Option<Diagnostic> {
        const TEXT: &str = "XER's encoding instructions need extended XER, which is not supported: `Xer` and `Cxer` ignore them";
        let files =
            self.sources.files.iter().zip(0..).filter(|(file, _)| file.text.contains("XER"));
        files.into_iter().find_map(|(file, index)| {
            let mut tokens = Vec::new();
            lex(&file.text, index, &mut tokens, &mut Vec::new());
            tokens.retain(|token| token.kind != Lexeme::Text);
            let found = tokens.windows(3).find(|three| {
                matches!(
                    [0, 1, 2].map(|at| &*three[at].text),
                    [_, "XER", "INSTRUCTIONS"] | ["[", "XER", ":"] | ["ENCODING-CONTROL", "XER", _]
                )
            })?;
            Some(self.sources.diagnostic(Severity::Warning, found[1].span, TEXT.to_owned()))
        })
    }

    /// What XER calls `ty` in a list or a `CONTAINING`, unless that is the name of a built-in type
    /// (X.680 26.9, 26.10).
    pub(crate) fn xml_reference<'m>(&'m self, ty: &'m Type) -> Option<&'m str> {
        let definition = ty.reference().map(|id| &self[id]).filter(|definition| {
            // EXTERNAL and its like are SEQUENCEs (X.680 12.36.2).
            let is_built_in = self.modules[definition.module].name == BUILTIN;
            definition.origin == Origin::Assigned
                && !(is_built_in && definition.ty.kind.members().is_some())
        });
        ty.xml_name.as_deref().or(definition.map(|definition| &*definition.name))
    }

    /// X.680 12.36: the name of the built-in type that `ty` is.
    pub(crate) fn xml_built_in(&self, ty: &Type) -> String {
        match self.base(ty) {
            Kind::Any | Kind::Table(_) => "OPEN_TYPE".to_owned(),
            kind => self.type_name(&kind.clone().into()).replace([' ', '-'], "_"),
        }
    }
}
