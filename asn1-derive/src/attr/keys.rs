//! The value of `defined_by`.

use darling::FromMeta;
use syn::{Expr, Lit, Member};

use super::ungrouped;

/// The interpreter has names for no more.
const MAX_KEYS: usize = 8;

/// Where the keys of an open type are.
#[derive(Clone)]
pub struct Keys {
    /// How many are `super`. These come first.
    pub outer: usize,
    pub own: Vec<Path>,
}

/// A field, and the way from it to a key.
#[derive(Clone)]
pub struct Path {
    pub field: Member,
    pub steps: Vec<Step>,
}

#[derive(Clone)]
pub enum Step {
    Field(Member),
    /// A method without arguments, which gives a reference or an `Option` of one.
    Method(syn::Ident),
    /// `?`: without a value there is no key.
    Try,
}

impl Keys {
    pub fn len(&self) -> usize {
        self.outer + self.own.len()
    }

    /// Whether they are just one field.
    pub fn is_plain(&self) -> bool {
        self.len() == 1 && self.own.iter().any(|path| path.steps.is_empty())
    }
}

fn path(expr: &Expr) -> Option<Path> {
    let start = |field| Some(Path { field, steps: Vec::new() });
    let (before, step) = match ungrouped(expr) {
        Expr::Path(name) if !is_super(expr) => {
            return start(Member::Named(name.path.get_ident()?.clone()));
        }
        Expr::Lit(syn::ExprLit { lit: Lit::Int(int), .. }) => {
            let index = int.base10_parse().ok()?;
            return start(Member::Unnamed(syn::Index { index, span: int.span() }));
        }
        Expr::Field(field) => (&field.base, Step::Field(field.member.clone())),
        Expr::MethodCall(call) if call.args.is_empty() => {
            (&call.receiver, Step::Method(call.method.clone()))
        }
        Expr::Try(inner) => (&inner.expr, Step::Try),
        _ => return None,
    };
    let mut path = path(before)?;
    path.steps.push(step);
    Some(path)
}

fn is_super(expr: &Expr) -> bool {
    matches!(ungrouped(expr), Expr::Path(name) if name.path.is_ident("super"))
}

impl FromMeta for Keys {
    fn from_expr(expr: &Expr) -> darling::Result<Self> {
        let all: Vec<_> = match ungrouped(expr) {
            Expr::Tuple(tuple) => tuple.elems.iter().collect(),
            Expr::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => {
                let message = "this value is Rust code and not a string: remove the quotes";
                return Err(syn::Error::new_spanned(text, message).into());
            }
            single => vec![single],
        };
        let outer = all.iter().take_while(|key| is_super(key)).count();
        let own = all[outer..].iter().map(|key| path(key)).collect::<Option<_>>();
        let own = own.filter(|_| (1..=MAX_KEYS).contains(&all.len())).ok_or_else(|| {
            let message = "a key is a field, a path such as `alg.id` or `alg?.id`, or `super`; \
                           write up to 8 as in `(super, id)`, with each `super` first";
            syn::Error::new_spanned(expr, message)
        })?;
        Ok(Self { outer, own })
    }
}
