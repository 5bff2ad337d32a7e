//! The derived types of the property tests, in one set of rules and all three strategies.
//!
//! An input is a byte that picks the type, and a message.

use std::cell::RefCell;
use std::fmt::Debug;
use std::sync::LazyLock;

use asn1_core::dynamic::{Export, Schema, Type};
use asn1_core::{Allow, Asn1Encode, Compact, Error, ErrorKind, Options, Rules};
use asn1_core_suite::Rule;
use fastrand::Rng;

use crate::deferred;
use crate::random::{Sample, Source};
use crate::samples::*;

const OPTIONS: Options = Options::new().max_depth(24).max_memory(1 << 20);

/// The first byte of an input for the type whose parts are decoded at once, and left `Lazy`.
const LAZY: u8 = 10;

/// How far a type's bytes come back as they were read.
#[derive(Clone, Copy, PartialEq)]
enum Fidelity {
    Exact,
    /// COER and canonical PER write as many presence bits as the type has additions, whatever the sender's had.
    ButForBitmaps,
    /// A float does not keep the base of a REAL, and a NaN is not equal to itself.
    Floats,
    /// The interpreter does not keep the bytes that the type keeps.
    Keeping,
}

macro_rules! types {
    ($($index:literal $type:ident $fidelity:ident,)*) => {
        static SCHEMA: LazyLock<Schema> =
            LazyLock::new(|| Export::new("Samples")$(.with::<$type>())*.to_schema().unwrap());

        pub fn check<R: Rules>(data: &[u8]) {
            match data {
                $([$index, bytes @ ..] => {
                    thread_local!(static LAST: RefCell<Option<$type>> = const { RefCell::new(None) });
                    let (name, fidelity) = (stringify!($type), Fidelity::$fidelity);
                    LAST.with_borrow_mut(|last| hold::<R, $type>(name, fidelity, bytes, last));
                })*
                [LAZY, bytes @ ..] => {
                    deferred::agree::<R>(OPTIONS, bytes);
                    deferred::agree::<R>(OPTIONS.allow(Allow::ALL), bytes);
                }
                _ => {}
            }
        }

        pub fn seeds<R: Rules>() -> Vec<Vec<u8>> {
            let rule = Rule::named(R::NAME).unwrap_or(Rule::Der);
            let (mut source, mut seeds) = (Source { rng: Rng::with_seed(1), rule }, Vec::new());
            for _ in 0..20 {
                $(seeds.extend(seed::<R, $type>($index, &mut source));)*
                seeds.extend(deferred::draw(&mut source).encode::<R>().map(|bytes| [vec![LAZY], bytes].concat()));
            }
            seeds
        }
    };
}

types! {
    0 Numbers Exact,
    1 Strings Exact,
    2 Scalars Exact,
    3 Lists Exact,
    4 Tree Exact,
    5 Members ButForBitmaps,
    6 Versioned ButForBitmaps,
    7 Keyed Exact,
    8 Reals Floats,
    9 Kept Keeping,
}

/// `None` for bytes that were kept from other rules.
fn seed<R: Rules, T: Sample>(index: u8, source: &mut Source) -> Option<Vec<u8>> {
    Some([vec![index], source.draw::<T>().encode::<R>().ok()?].concat())
}

fn shown(outcome: &Result<impl Debug, Error>) -> String {
    format!("{outcome:?}")
}

/// With every fault allowed, the strategies agree, and a valid message has its `strict` value.
fn admit_all<R: Rules, T: Sample>(ty: Type<'_>, bytes: &[u8], strict: &Result<T, Error>) {
    let options = OPTIONS.allow(Allow::ALL);
    let admitted = options.decode::<R, T>(bytes);
    assert_eq!(shown(&options.decode::<Compact<R>, T>(bytes)), shown(&admitted), "compact");
    assert!(strict.is_err() || shown(&admitted) == shown(strict), "it became {admitted:?}");
    if let Ok(value) = admitted {
        assert_eq!(value.encode::<Compact<R>>(), value.encode::<R>(), "compact");
    }
    let ty = ty.options(options.max_memory(1 << 26));
    if let Ok(value) = ty.decode::<R>(bytes) {
        assert!(strict.is_err() || ty.bad_open_types::<R>(&value).is_empty(), "{value}");
        // It may be refused, but without a panic.
        let _ = ty.encode::<R>(&value);
    }
}

/// `last` is what earlier inputs have left, also those that failed.
fn hold<R: Rules, T: Sample>(name: &str, fidelity: Fidelity, bytes: &[u8], last: &mut Option<T>) {
    let fresh = OPTIONS.decode::<R, T>(bytes);
    let expected = shown(&fresh);
    assert_eq!(shown(&OPTIONS.decode::<Compact<R>, T>(bytes)), expected, "compact");
    if let Some(last) = last {
        let verdict = OPTIONS.decode_into::<R, T>(last, bytes);
        assert_eq!(shown(&verdict.map(|()| &*last)), expected, "reused");
    }
    let ty = SCHEMA.get(name).unwrap().options(OPTIONS.max_memory(1 << 26));
    admit_all::<R, T>(ty, bytes, &fresh);
    let value = match fresh {
        Ok(value) => value,
        Err(error) => {
            // Only the Rust types refuse for these reasons, or octets that are not UTF-8.
            use ErrorKind::{CollectionFull, Duplicate, MemoryLimit, Overflow, Rejected};
            let own = [CollectionFull, Duplicate, MemoryLimit, Overflow, Rejected];
            let is_own = own.contains(&error.kind()) || error.path() == "Strings.ldap";
            // Canonical XER has the digits of an `f32`, and the Rust name of a generic type.
            let is_own = is_own
                || R::NAME == "CXER" && (name == "Reals" || error.path().starts_with("Lists.bag"));
            let is_alike = is_own || ty.decode::<R>(bytes).is_err();
            return assert!(is_alike, "only the interpreter accepts: {error}");
        }
    };
    let interpreted = ty.decode::<R>(bytes);
    // In text a `WithRaw` may be `_encoded`, where the interpreter expects its members.
    let is_encoded = fidelity == Fidelity::Keeping && bytes.windows(8).any(|it| it == b"_encoded");
    let is_renamed = R::NAME == "CXER"
        && interpreted.as_ref().is_err_and(|it| it.path().starts_with("Lists.bag"));
    let is_rounded = R::NAME == "CXER" && fidelity == Fidelity::Floats;
    assert!(
        interpreted.is_ok() || is_encoded || is_renamed || is_rounded,
        "the interpreter refuses it: {interpreted:?}"
    );

    let again = value.encode::<R>();
    assert_eq!(value.encode::<Compact<R>>(), again, "compact");
    let is_canonical = match R::NAME {
        "COER" | "CAPER" | "CUPER" => fidelity != Fidelity::ButForBitmaps,
        // An older sender lacks this addition, and canonical XER then writes its DEFAULT.
        "CXER" => name != "Versioned" || bytes.windows(7).any(|it| it == b"<level>"),
        name => ["DER", "CER"].contains(&name),
    };
    match again {
        Ok(_) if fidelity == Fidelity::Floats => {}
        Ok(again) => {
            assert!(!is_canonical || again == bytes, "it became {again:02x?}");
            assert_eq!(value.encoded_len::<R>(), Ok(again.len()));
            // BER writes the unknown members of a SET in order, and `==` sees that.
            let is_reordered = R::NAME == "BER" && name == "Members";
            let comes_back = |bytes: &[u8]| {
                let back = T::decode::<R>(bytes).expect("what is written is read");
                back == value || (is_reordered && back.encode::<R>().as_ref() == Ok(&again))
            };
            assert!(comes_back(&again), "{value:?} became {again:02x?}");
            if fidelity != Fidelity::Keeping && !is_renamed {
                let other =
                    ty.encode::<R>(&interpreted.unwrap()).expect("the interpreter encodes it too");
                assert!(!is_canonical || other == bytes, "the interpreter made {other:02x?}");
                assert!(comes_back(&other), "the interpreter made {other:02x?}");
            }
        }
        // PER reads a time that it cannot write in UTC.
        Err(error) => {
            assert!(
                R::NAME.ends_with("PER") && ["Scalars.time", "Scalars.utc"].contains(&error.path()),
                "{error}"
            );
        }
    }
    last.get_or_insert(value);
}
