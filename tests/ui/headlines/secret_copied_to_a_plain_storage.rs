//! Each line of `main` is refused once, wherever its secret lies. The compiler names the type that
//! holds the secret, so `N` gives each line its own.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;

use asn1_core::*;

type Bytes = Secret<Vec<u8>>;

#[derive(Clone, Asn1Encode, Asn1Decode)]
struct Key<const N: u8 = 0>(u8, Bytes, Secret<String>);

#[derive(Asn1Codec)]
#[asn1(automatic_tags)]
enum Tree<const N: u8 = 0> {
    Branch { left: Box<Tree<N>>, more: Vec<Tree<N>> },
    Leaf { id: u8, key: Option<Key<N>> },
}

#[derive(Asn1Codec)]
#[asn1(open = u8)]
enum Content {
    #[asn1(key = 1)]
    Private(Containing<Integer<Bytes>>),
}

#[derive(Asn1Codec)]
struct Keyed(u8, #[asn1(defined_by = 0)] Content);

#[derive(Asn1Codec)]
struct Members<const N: u8> {
    key: Key<N>,
}

#[derive(Asn1Codec)]
struct Flattened {
    #[asn1(flatten)]
    members: Members<2>,
}

#[derive(Asn1Codec)]
#[asn1(extensible)]
struct Grouped {
    id: u8,
    #[asn1(extension_group)]
    members: Option<Members<3>>,
}

#[derive(Asn1Codec)]
struct Defaulted(bool, #[asn1(default = "a")] Secret<String>);

#[derive(Asn1Codec)]
#[asn1(extensible)]
struct Older<const N: u8>(bool, #[asn1(unknown)] UnknownAdditions<Bytes>);

#[derive(Asn1Codec)]
#[asn1(extensible)]
enum Pick<const N: u8> {
    Known(bool),
    #[asn1(unknown)]
    Unknown(UnknownAlternative<Bytes>),
}

mod pin {
    pub fn encode(pin: &u16) -> Result<super::Secret<u16>, &'static str> {
        Ok((*pin).into())
    }

    pub fn decode(wire: super::Secret<u16>) -> Result<u16, &'static str> {
        Ok(*wire.expose())
    }
}

#[derive(Asn1Codec)]
struct Converted<const N: u8>(bool, #[asn1(with = pin)] u16);

#[derive(Asn1Codec)]
struct EachConverted(#[asn1(each(with = pin))] Vec<u16>);

mod exposed {
    pub fn encode(pin: &super::Secret<u16>) -> Result<u16, &'static str> {
        Ok(*pin.expose())
    }

    pub fn decode(wire: u16) -> Result<super::Secret<u16>, &'static str> {
        Ok(wire.into())
    }
}

#[derive(Asn1Codec)]
struct Exposed<const N: u8>(bool, #[asn1(with = exposed)] Secret<u16>);

/// Types that each hold the next in a `Lazy` and in a `WithRaw`.
macro_rules! ring {
    ($first:ident $next:ident $($more:ident)*) => {
        #[derive(Asn1Codec)]
        #[asn1(automatic_tags)]
        struct $first(u8, Option<Lazy<$next>>, Vec<WithRaw<$next>>);
        ring!($next $($more)*);
    };
    ($last:ident) => {};
}

ring!(A B C D E F G H I J K L M O P Q R S T U V W X Y Z A);

type Borrowed<T> = Lazy<T, &'static [u8]>;

fn decode<T: Asn1Decode<'static>>() -> T {
    T::decode::<Der>(&[]).unwrap()
}

fn arena() -> InArena<'static> {
    Options::new().in_arena(Box::leak(Box::default()))
}

/// Nothing here is refused.
fn accepted() {
    decode::<(Key, Lazy<Vec<bool>>, Lazy<Key, Bytes>, WithRaw<Borrowed<Key>, &[u8]>)>();
    decode::<A>();
    let _ = arena().decode::<Der, Lazy<Tree, &[u8]>>(&[]);
    let _ = arena().decode::<Oer, Lazy<Keyed, &[u8]>>(&[]);
    let _ = arena().decode::<Uper, (Key, Lazy<Key, Bytes>)>(&[]);
}

fn main() {
    decode::<Lazy<Bytes>>();
    decode::<Lazy<Tree<1>>>();
    decode::<Lazy<Keyed>>();
    decode::<Lazy<Flattened>>();
    decode::<Lazy<Grouped>>();
    decode::<Lazy<Defaulted>>();
    decode::<Lazy<Older<0>>>();
    decode::<Lazy<Pick<0>>>();
    decode::<Lazy<Converted<0>>>();
    decode::<Lazy<Exposed<0>>>();
    decode::<Lazy<EachConverted>>();
    decode::<Lazy<Vec<Rc<[Key<4>; 2]>>>>();
    decode::<Lazy<BTreeMap<u8, VecDeque<Key<5>>>>>();
    decode::<Lazy<HashMap<u8, Key<6>>, Box<[u8]>>>();
    decode::<Lazy<(u8, Lazy<Vec<Key<7>>>)>>();
    decode::<WithRaw<Borrowed<Key<8>>>>();
    decode::<Borrowed<(bool, Key<9>)>>().to_owned_storage();
    decode::<WithRaw<Key<10>, &[u8]>>().to_owned_storage();
    let _ = Lazy::new::<Der>(&decode::<Borrowed<Tree<11>>>());
    let _ = Lazy::new::<Der>(&decode::<Converted<1>>());
    let _ = Lazy::new::<Der>(&decode::<Exposed<1>>());
    let _ = Lazy::new::<Der>(&decode::<Older<1>>());
    let _ = Lazy::new::<Der>(&decode::<Pick<1>>());
    let _ = WithRaw::new::<Der>(decode::<Borrowed<Key<12>>>());
    let _ = arena().decode::<Uper, &[Lazy<Key<13>, &[u8]>]>(&[]);
    let _ = arena().decode::<Uper, Lazy<(u8, Borrowed<Members<14>>), &[u8]>>(&[]);
    accepted();
}
