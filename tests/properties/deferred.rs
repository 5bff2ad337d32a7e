//! One message with its parts decoded at once and left `Lazy`, and what must hold of the two.

use asn1_core::{
    Asn1Codec, Asn1Decode, Asn1Encode, Compact, Containing, Error, ErrorKind, Lazy, Options, Rules,
};
use asn1_core_suite::hex;

use crate::random::Source;

/// Each place that a value can have: with a length in every rule, and without one in PER and OER.
macro_rules! places {
    ($name:ident, $held:ty, $list:ty, $open:ty) => {
        #[derive(Debug, PartialEq, Asn1Codec)]
        #[asn1(automatic_tags, name = "Message")]
        pub struct $name {
            flag: bool,
            plain: $held,
            list: Option<$list>,
            contained: Option<Containing<$held>>,
            #[asn1(range = 0..=3)]
            id: u8,
            #[asn1(defined_by = id)]
            open: $open,
        }
    };
}

places!(Eager, Item, Numbers, Keyed<Item>);
places!(Deferred, Lazy<Item>, Lazy<Numbers>, Lazy<Keyed<Lazy<Item>>>);

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(open = u8)]
pub enum Keyed<Held> {
    #[asn1(key = 1)]
    Held(Held),
    #[asn1(key = 2)]
    Flag(bool),
}

#[derive(Debug, PartialEq, Asn1Codec)]
#[asn1(automatic_tags)]
pub enum Item {
    Level(#[asn1(range = 0..=20)] u8),
    Named { flag: bool, name: Vec<u8> },
    More(Box<Item>),
}

#[derive(Debug, PartialEq, Asn1Codec)]
pub struct Numbers(#[asn1(set_of, size = 1..=4)] Vec<u16>);

fn item(s: &mut Source) -> Item {
    match s.rng.u8(..3) {
        0 => Item::Level(s.rng.u8(..=20)),
        1 => Item::Named { flag: s.bool(), name: s.octets(0..=3) },
        _ => Item::More(Box::new(item(s))),
    }
}

pub fn draw(s: &mut Source) -> Eager {
    let (id, open) = if s.bool() { (1, Keyed::Held(item(s))) } else { (2, Keyed::Flag(s.bool())) };
    let list = s.maybe(|s| Numbers(s.list(1..=4, |s| s.rng.u16(..))));
    Eager {
        flag: s.bool(),
        plain: item(s),
        list,
        contained: s.maybe(item).map(Containing),
        id,
        open,
    }
}

fn place(error: Error) -> (ErrorKind, usize) {
    (error.kind(), error.offset())
}

/// Gets every part, in the order of the message.
fn forced<R: Rules>(message: &Deferred) -> Result<Eager, Error> {
    let numbers = |list: &Lazy<Numbers>| {
        let (whole, each) = (list.get_from::<R>(), list.iter_as::<R, u16>().collect());
        assert_eq!(Result::map(each, Numbers), whole, "the iterator");
        whole
    };
    Ok(Eager {
        flag: message.flag,
        plain: message.plain.get_from::<R>()?,
        list: message.list.as_ref().map(numbers).transpose()?,
        contained: message
            .contained
            .as_ref()
            .map(|it| it.get_from::<R>())
            .transpose()?
            .map(Containing),
        id: message.id,
        open: match message.open.get_from::<R>()? {
            Keyed::Held(held) => Keyed::Held(held.get_from::<R>()?),
            Keyed::Flag(flag) => Keyed::Flag(flag),
        },
    })
}

/// Panics unless both forms make the same of `bytes`. Says whether an error waited for a `get`.
///
/// If the message is refused at once, its errors may differ: the fault that a `Lazy` hides may come
/// before the one that is seen.
pub fn agree<R: Rules>(options: Options, bytes: &[u8]) -> bool {
    let shown = || format!("{} {options:?} {}", R::NAME, hex(bytes));
    let (eager, deferred) =
        (options.decode::<R, Eager>(bytes), options.decode::<R, Deferred>(bytes));
    assert_eq!(options.decode::<Compact<R>, Deferred>(bytes), deferred, "{}", shown());
    let Ok(deferred) = deferred else {
        assert!(eager.is_err(), "{}: {deferred:?}", shown());
        return false;
    };
    let (forced, waited) = (forced::<R>(&deferred).map_err(place), eager.is_err());
    // In text a `Lazy` is passed over first, so another fault may be met before the one inside it.
    let may_differ = ["JER", "XER", "CXER"].contains(&R::NAME) && waited && forced.is_err();
    match eager {
        _ if may_differ => {}
        // The error for a whole input that is PEM has no place.
        Err(error) if error.to_string().contains("PEM") => {
            assert_eq!(forced.map_err(|(kind, _)| kind), Err(error.kind()), "{}", shown());
        }
        _ => assert_eq!(forced, eager.map_err(place), "{}", shown()),
    }
    if let Ok(again) = deferred.encode::<R>() {
        let relayed = options.decode::<R, Deferred>(&again);
        assert!(relayed.is_ok_and(|relayed| relayed.open == deferred.open), "{}", shown());
    }
    waited
}

/// Panics unless a message that is relayed, or built from its parts, has the bytes of the plain one.
pub fn is_written_alike<R: Rules>(message: &Eager) {
    let bytes = message.encode::<R>().unwrap();
    assert_eq!(Deferred::decode::<R>(&bytes).unwrap().encode::<R>().unwrap(), bytes, "{}", R::NAME);
    let lazy = |item| Lazy::new::<R>(item).unwrap();
    let open = match &message.open {
        Keyed::Held(held) => Keyed::Held(lazy(held)),
        Keyed::Flag(flag) => Keyed::Flag(*flag),
    };
    let built = Deferred {
        flag: message.flag,
        plain: lazy(&message.plain),
        list: message.list.as_ref().map(|list| Lazy::new::<R>(list).unwrap()),
        contained: message.contained.as_deref().map(lazy).map(Containing),
        id: message.id,
        open: Lazy::new::<R>(&open).unwrap(),
    };
    assert_eq!(built.encode::<R>().unwrap(), bytes, "{} {message:?}", R::NAME);
    assert_eq!(built.encode::<Compact<R>>().unwrap(), bytes, "{} {message:?}", R::NAME);
    assert_eq!(forced::<R>(&built).unwrap().encode::<R>().unwrap(), bytes, "{}", R::NAME);
}
