//! Each line of `main` is refused once, wherever its secret lies.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::rc::Rc;

use asn1_core::*;

type Bytes = Secret<Vec<u8>>;

#[derive(Clone, Asn1Encode, Asn1Decode)]
struct Key(u8, Bytes, Secret<String>);

#[derive(Asn1Codec)]
#[asn1(automatic_tags)]
enum Tree {
    Branch { left: Box<Tree>, more: Vec<Tree> },
    Leaf { id: u8, key: Option<Key> },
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
struct Members {
    key: Key,
}

#[derive(Asn1Codec)]
struct Flattened {
    #[asn1(flatten)]
    members: Members,
}

#[derive(Asn1Codec)]
#[asn1(extensible)]
struct Grouped {
    id: u8,
    #[asn1(extension_group)]
    members: Option<Members>,
}

#[derive(Asn1Codec)]
struct Defaulted(bool, #[asn1(default = "a")] Secret<String>);

#[derive(Asn1Codec)]
#[asn1(extensible)]
struct Older(bool, #[asn1(unknown)] UnknownAdditions<Bytes>);

#[derive(Asn1Codec)]
#[asn1(extensible)]
enum Pick {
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
struct Converted(bool, #[asn1(with = pin)] u16);

#[derive(Asn1Codec)]
struct EachConverted(#[asn1(each(with = pin))] Vec<u16>);

/// Types that each hold the next in a `Lazy`.
macro_rules! ring {
    ($first:ident $next:ident $($more:ident)*) => {
        #[derive(Asn1Codec)]
        struct $first(u8, Option<Lazy<$next>>);
        ring!($next $($more)*);
    };
    ($last:ident) => {};
}

ring!(A B C D E F G H I J K L M N O P Q R S T U V W X Y Z A);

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
    decode::<Lazy<Tree>>();
    decode::<Lazy<Keyed>>();
    decode::<Lazy<Flattened>>();
    decode::<Lazy<Grouped>>();
    decode::<Lazy<Defaulted>>();
    decode::<Lazy<Older>>();
    decode::<Lazy<Pick>>();
    decode::<Lazy<Converted>>();
    decode::<Lazy<EachConverted>>();
    decode::<Lazy<Vec<Rc<[Key; 2]>>>>();
    decode::<Lazy<BTreeMap<u8, VecDeque<Key>>>>();
    decode::<Lazy<HashMap<u8, Key>, Box<[u8]>>>();
    decode::<Lazy<Lazy<Key, Bytes>>>();
    decode::<WithRaw<Borrowed<Key>>>();
    decode::<Borrowed<(bool, Key)>>().to_owned_storage();
    decode::<WithRaw<Key, &[u8]>>().to_owned_storage();
    let _ = Lazy::new::<Der>(&decode::<Borrowed<Tree>>());
    let _ = Lazy::new::<Der>(&(decode::<Converted>(),));
    let _ = Lazy::new::<Der>(&(decode::<Older>(),));
    let _ = Lazy::new::<Der>(&(decode::<Pick>(),));
    let _ = WithRaw::new::<Der>(decode::<Borrowed<Keyed>>());
    let _ = arena().decode::<Uper, &[Lazy<Key, &[u8]>]>(&[]);
    decode::<Lazy<(u8, Lazy<Vec<Key>>)>>();
    let _ = arena().decode::<Uper, Lazy<(u8, Borrowed<Members>), &[u8]>>(&[]);
    accepted();
}
