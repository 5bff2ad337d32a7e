//! No call leaves a `Secret` in freed memory, or in the spare part of a buffer.

use std::any::type_name;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hint::black_box;
use std::rc::Rc;

use asn1_core::stream::Framing;
use asn1_core::{
    Any, Aper, Asn1Codec, Asn1Decode, Asn1Encode, Ber, BitString, Cer, Compact, Containing,
    DecodeOwned, Der, ErrorKind, Integer, Jer, Lazy, Oer, Options, Rest, Rules, Secret,
    UnknownAdditions, UnknownAlternative, Unsigned, Uper, WithRaw, Xer,
};
use asn1_core_suite::{Rule, unhex, with_rule};
use bytes::{Buf, Bytes, BytesMut};
use futures_util::{FutureExt, SinkExt, StreamExt};
use tokio_util::codec::{Decoder, Encoder, FramedRead, FramedWrite};

use crate::counting::{allocations, caught};

/// Every secret is a run of this octet, the letter `k`.
const MARK: u8 = 0x6b;

/// The leading digits of a number of 200 such octets, as JSON has it.
const DECIMAL: &[u8] = b"186567786786237755856541";

/// Whether `block` has 8 octets of a secret: at any bit, in hexadecimal or in decimal.
fn holds_secret(block: &[u8]) -> bool {
    let is_secret = |word: &[u8]| {
        let is_run = word == [word[0]; 8] && (0..8).any(|by| MARK.rotate_left(by) == word[0]);
        is_run
            || matches!(word, b"6B6B6B6B" | b"B6B6B6B6" | b"6b6b6b6b" | b"b6b6b6b6")
            || (word[0].is_ascii_digit() && DECIMAL.windows(8).any(|digits| digits == word))
    };
    // Most blocks are zeros, which one comparison tells quickly in a build that is not optimised.
    let is_used = |page: &&[u8]| **page != [0; 512][..page.len()];
    block.chunks(512).filter(is_used).any(|page| page.windows(8).step_by(4).any(is_secret))
}

type Octets = Secret<Vec<u8>>;

fn octets(len: usize) -> Octets {
    vec![MARK; len].into()
}

/// Secrets that lie in their holder, in descending order.
fn shares(len: u8) -> impl Iterator<Item = Secret<[u8; 16]>> {
    (0..len).rev().map(|index| std::array::from_fn(|at| if at == 0 { index } else { MARK }).into())
}

/// Frees a message as its owner would who wipes just the message.
fn forget(message: &mut [u8]) {
    black_box(message).fill(0);
}

/// Gives `watch` each call on `value` by name, and `other` a message that was decoded before it.
fn calls<R: Rules, T: Asn1Encode + DecodeOwned>(
    value: &T,
    other: &T,
    watch: &mut dyn FnMut(&str, &mut dyn FnMut()),
) {
    let (bytes, earlier) = (value.encode::<R>().unwrap(), other.encode::<R>().unwrap());
    let len = bytes.len();
    watch("encode", &mut || forget(&mut value.encode::<R>().unwrap()));
    watch("encoded_len", &mut || assert_eq!(value.encoded_len::<R>(), Ok(len)));
    watch("encode_to", &mut || {
        let mut out = Vec::new();
        [other, value].into_iter().for_each(|each| each.encode_to::<R>(&mut out).unwrap());
        assert!(out.ends_with(&bytes));
        forget(&mut out);
    });
    watch("encode_to a BytesMut", &mut || {
        let mut out = BytesMut::with_capacity(100);
        [other, value].into_iter().for_each(|each| each.encode_to::<R>(&mut out).unwrap());
        assert!(out.ends_with(&bytes));
        forget(&mut out);
    });
    watch("encode_to_slice", &mut || {
        for room in [len - 1, len, 3 * len] {
            let mut out = vec![0; room];
            let end = value.encode_to_slice::<R>(&mut out).unwrap_or(0);
            forget(&mut out[..end]);
        }
    });
    watch("encode_to_writer", &mut || {
        value.encode_to_writer::<R>(std::io::sink()).unwrap();
        value.encode_to_writer::<R>(&mut [0u8; 0][..]).unwrap_err();
        value.encode_to_buf::<R>(&mut &mut [0u8; 0][..]).unwrap_err();
    });
    watch("decode", &mut || drop(T::decode::<R>(&bytes).unwrap()));
    watch("decode_into", &mut || {
        let mut reused = T::decode::<R>(&earlier).unwrap();
        reused.decode_into::<R>(&bytes).unwrap();
        reused.decode_into::<R>(&earlier).unwrap();
        reused.decode_into::<R>(&bytes[..len - 1]).unwrap_err();
    });
    watch("decode_buf", &mut || drop(T::decode_buf::<R>(bytes[..1].chain(&bytes[1..])).unwrap()));
    watch("decode_reader", &mut || {
        T::decode_reader::<R>(&bytes[..]).unwrap();
        Options::new().max_memory(len - 1).decode_reader::<R, T>(&bytes[..]).err().unwrap();
    });
    watch("in_arena", &mut || {
        let arena = bumpalo::Bump::new();
        Options::new().in_arena(&arena).decode::<R, T>(&bytes).unwrap();
    });
    let mut spoiled = bytes.clone();
    watch("calls that fail halfway", &mut || {
        for at in (0..len).step_by(len / 8 + 1).chain([len - 1]) {
            T::decode::<R>(&bytes[..at]).err().unwrap();
            spoiled[at] ^= 0x80;
            if let Err(error) = T::decode::<R>(&spoiled) {
                assert!(!holds_secret(format!("{error} {error:?}").as_bytes()));
            }
            spoiled[at] ^= 0x80;
            let _ = Options::new().max_memory(at).decode::<R, T>(&bytes);
        }
        for depth in 0..3 {
            let _ = Options::new().max_depth(depth).encode::<R, T>(value).map(Secret::new);
        }
    });
    let framing = Framing::<R>::new();
    let mut writer = framing.writer(Vec::new());
    [other, value, value].into_iter().for_each(|each| writer.write(each).unwrap());
    let stream = writer.into_inner();
    watch("writer", &mut || {
        let mut writer = framing.writer(std::io::sink());
        [other, value, other].into_iter().for_each(|each| writer.write(each).unwrap());
    });
    watch("reader", &mut || {
        assert_eq!(framing.reader::<T, _>(&stream[..]).map(Result::unwrap).count(), 3);
        framing.reader::<T, _>(&stream[..]).next();
    });
    watch("codec", &mut || {
        let (mut codec, mut buffer) = (framing.codec::<T>(), BytesMut::new());
        [other, value].into_iter().for_each(|each| codec.encode(each, &mut buffer).unwrap());
        assert_eq!(std::iter::from_fn(|| codec.decode(&mut buffer).unwrap()).flatten().count(), 2);
    });
}

fn leaks<R: Rules, T: Asn1Encode + DecodeOwned>(value: &T, other: &T) -> Vec<String> {
    let mut leaks = Vec::new();
    calls::<R, T>(value, other, &mut |name, call| {
        if caught(holds_secret, call) > 0 {
            leaks.push(name.to_owned());
        }
    });
    leaks
}

fn assert_wiped<R: Rules, T: Asn1Encode + DecodeOwned>(value: &T, other: &T) {
    let leaks = leaks::<R, T>(value, other);
    assert!(leaks.is_empty(), "{} in {}: {leaks:?}", type_name::<T>(), type_name::<R>());
}

#[derive(Asn1Codec)]
#[asn1(automatic_tags, extensible)]
struct Key<S: AsRef<[u8]>, Share> {
    /// Makes the output grow before the first secret.
    comment: Vec<u8>,
    contained: Containing<(bool, S)>,
    number: Integer<S>,
    magnitude: Unsigned<S>,
    #[asn1(set_of)]
    shares: Vec<Share>,
    next: Option<Box<Key<S, Share>>>,
    #[asn1(extension)]
    bits: Option<BitString<S>>,
}

/// A key with strings of `len` octets, and a short one inside it.
fn key<S: AsRef<[u8]> + From<Vec<u8>>, Share: From<[u8; 16]>>(len: usize) -> Key<S, Share> {
    let string = |len| S::from(vec![MARK; len]);
    Key {
        comment: vec![1; len / 8],
        contained: Containing((true, string(len))),
        number: Integer::from_signed_bytes(string(200)).unwrap(),
        // Its top bit is set, so a sign octet has to go before it.
        magnitude: Unsigned::from_bytes(
            (0..200).map(|at| if at == 0 { 0xff } else { MARK }).collect::<Vec<u8>>().into(),
        ),
        shares: shares(len.min(90) as u8).map(|share| (*share.expose()).into()).collect(),
        next: (len > 20).then(|| key(20).into()),
        bits: Some(BitString::new(string(len), len * 8).unwrap()),
    }
}

#[test]
fn no_call_leaves_a_secret_behind_in_any_rule_or_strategy() {
    type Guarded = Key<Octets, Secret<[u8; 16]>>;
    // Long enough for the segments of CER and the fragments of PER.
    let (long, short): (Guarded, Guarded) = (key(17_000), key(20));
    for &rule in Rule::ALL {
        with_rule!(rule, R => {
            assert_wiped::<R, _>(&long, &short);
            assert_wiped::<Compact<R>, _>(&long, &short);
        });
    }
    assert_wiped::<Jer, _>(&long, &short);
    assert_wiped::<Xer, _>(&long, &short);
}

#[test]
fn the_watcher_catches_the_same_value_without_secret() {
    type Plain = Key<Vec<u8>, [u8; 16]>;
    let (long, short): (Plain, Plain) = (key(17_000), key(20));
    for leaks in [leaks::<Cer, _>(&long, &short), leaks::<Uper, _>(&long, &short)] {
        for call in ["encode", "encode_to_slice", "encode_to_writer", "decode", "writer"] {
            assert!(leaks.iter().any(|leak| leak == call), "{call}: {leaks:?}");
        }
    }
    assert_eq!(caught(holds_secret, || drop(long.number.encode::<Jer>())).min(1), 1);
    assert_eq!(caught(holds_secret, || drop(octets(20).encode::<Jer>())).min(1), 1);
}

/// Each of these is the only secret of its message, and has much after it.
fn assert_wiped_alone<R: Rules, T: Asn1Encode + DecodeOwned>(make: impl Fn(usize) -> T) {
    let message = |len| (make(len), vec![1u8; 5000]);
    assert_wiped::<R, _>(&message(2000), &message(20));
}

#[test]
fn a_secret_storage_is_wiped_where_it_is_the_only_secret() {
    #[derive(Asn1Codec)]
    #[asn1(automatic_tags, extensible)]
    struct Older(bool, #[asn1(unknown)] UnknownAdditions<Octets>);

    #[derive(Asn1Codec)]
    #[asn1(choice, extensible)]
    enum Pick {
        Known(bool),
        #[asn1(unknown)]
        Unknown(UnknownAlternative<Octets>),
    }

    #[derive(Asn1Codec)]
    struct Token(bool, Rest<Octets>);

    let encoded = |len| Secret::new(octets(len).encode::<Der>().unwrap());
    let pair = |len| (true, octets(len)).encode::<Der>().unwrap();
    assert_wiped_alone::<Der, _>(|len| Integer::from_signed_bytes(octets(len)).unwrap());
    assert_wiped_alone::<Der, _>(|len| BitString::new(octets(len), len * 8).unwrap());
    assert_wiped_alone::<Der, _>(|len| Unsigned::from_bytes(octets(len)));
    assert_wiped_alone::<Der, _>(|len| Any::from_encoded::<Der>(encoded(len)).unwrap());
    assert_wiped_alone::<Der, _>(|len| WithRaw::new_secret::<Der>(octets(len)).unwrap());
    // JSON has these bytes as hex, and they come in segments.
    assert_wiped_alone::<Jer, _>(|len| {
        WithRaw::new_secret::<Cer>(Containing(octets(len))).unwrap()
    });
    assert_wiped_alone::<Der, _>(|len| Token::decode::<Der>(&pair(len)).unwrap());
    assert_wiped_alone::<Der, _>(|len| Pick::decode::<Der>(encoded(len).expose()).unwrap());
    assert_wiped_alone::<Der, _>(|len| {
        let mut newer = pair(len);
        let first = newer.windows(3).position(|element| element == b"\x01\x01\xff").unwrap();
        (newer[first], newer[first + 3]) = (0x80, 0x81);
        Older::decode::<Der>(&newer).unwrap()
    });
}

#[test]
fn a_lazy_value_in_a_secret_storage_is_wiped_in_any_rule() {
    type Later = Lazy<Vec<Octets>, Octets>;
    fn check<R: Rules>() {
        let bytes = |len| (vec![octets(len), octets(20)], vec![1u8; 5000]).encode::<R>().unwrap();
        let [long, short] =
            [17_000, 20].map(|len| <(Later, Vec<u8>)>::decode::<R>(&bytes(len)).unwrap());
        assert_wiped::<R, _>(&long, &short);
        let read = || {
            assert_eq!(long.0.get_from::<R>().unwrap()[0].expose().len(), 17_000);
            assert_eq!(long.0.iter_from::<R>().flatten().count(), 2);
        };
        assert_eq!(caught(holds_secret, read), 0, "{}", R::NAME);
    }
    // One for each way in which the end of a `Lazy` is found.
    check::<Cer>();
    check::<Uper>();
    check::<Oer>();
    check::<Jer>();
}

#[test]
fn a_new_lazy_value_in_a_secret_storage_leaves_no_copy() {
    let key = (true, octets(300));
    let make = || {
        assert!(Lazy::new_secret::<Der>(&key).unwrap().as_bytes().ends_with(&[MARK; 300]));
        // Aligned PER encodes the value several times, to find its padding.
        assert_eq!(Lazy::new_secret::<Aper>(&key).unwrap().as_bytes()[..3], [0x80, 0x81, 0x2c]);
    };
    assert_eq!(caught(holds_secret, make), 0);
}

#[test]
fn a_secret_storage_is_enough_to_wipe_what_is_encoded_into_it() {
    let key = octets(300);
    let lent = (&key.expose()[..], vec![1u8; 5000]);
    assert_eq!(caught(holds_secret, || drop(Lazy::new_secret::<Der>(&lent).unwrap())), 0);
    assert_eq!(caught(holds_secret, || drop(WithRaw::new_secret::<Der>(&lent).unwrap())), 0);
}

#[test]
fn a_lazy_value_joins_no_secret_in_an_arena() {
    fn check<R: Rules>() {
        let lazy = Lazy::new_secret::<R>(&(true, Containing(octets(17_000)))).unwrap();
        let read = || {
            let arena = bumpalo::Bump::new();
            assert_eq!(lazy.get_in::<R>(&arena).unwrap().1.expose().len(), 17_000);
        };
        assert_eq!(caught(holds_secret, read), 0, "{}", R::NAME);
    }
    check::<Cer>();
    check::<Uper>();
}

#[test]
fn rewriting_a_secret_as_der_leaves_no_copy() {
    // A SET OF that is out of order, whose BIT STRING has an unused bit set.
    let bits = [&[3, 21, 1][..], &[MARK; 20]].concat();
    let ber = [&[0x31, 0x80, 4, 100][..], &[MARK; 100], &bits, &[0, 0]].concat();
    let der = [&[0x31, 125, 3, 21, 1][..], &[MARK; 19], &[MARK - 1, 4, 100], &[MARK; 100]].concat();
    let any = Any::from_encoded::<Ber>(Secret::new(ber)).unwrap();
    let rewrite = || assert_eq!(Secret::new(any.to_der().unwrap().into_storage()).expose(), &der);
    assert_eq!(caught(holds_secret, rewrite), 0);
}

#[test]
fn kept_bytes_are_deserialized_into_a_secret_and_leave_no_copy() {
    let json = format!(r#"["{}","DER","0c14{}",0,0]"#, "k".repeat(20), "6b".repeat(20));
    let read = || {
        let raw: WithRaw<Secret<String>, Octets> = serde_json::from_str(&json).unwrap();
        assert_eq!(raw.as_bytes(), b"\x0c\x14kkkkkkkkkkkkkkkkkkkk");
    };
    assert_eq!(caught(holds_secret, read), 0);
}

#[test]
fn a_lazy_value_that_is_made_of_a_secret_is_wiped_from_the_output() {
    let (key, mut buffer) = ((true, octets(300)), [0; 400]);
    let message = (Lazy::new_in_slice::<Der>(&key, &mut buffer).unwrap(), vec![1u8; 5000]);
    assert_eq!(caught(holds_secret, || forget(&mut message.encode::<Der>().unwrap())), 0);

    // Aligned PER needs room for the encoding twice.
    Lazy::new_in_slice::<Aper>(&key, &mut buffer).unwrap_err();
    assert!(!holds_secret(&buffer));
}

#[test]
fn collections_of_secrets_leave_no_copy_as_they_grow_or_shrink() {
    let shares = |len: usize| shares(len.min(200) as u8);
    let entries = |len| (0u8..).zip(shares(len));
    assert_wiped_alone::<Cer, Box<[_]>>(|len| shares(len).collect());
    assert_wiped_alone::<Cer, Rc<[_]>>(|len| shares(len).collect());
    assert_wiped_alone::<Cer, VecDeque<_>>(|len| shares(len).collect());
    assert_wiped_alone::<Cer, BTreeMap<_, _>>(|len| entries(len).collect());
    assert_wiped_alone::<Cer, HashMap<_, _>>(|len| entries(len).collect());
    assert_wiped_alone::<Cer, _>(|len| Secret::new(vec![u64::from_be_bytes([MARK; 8]); len / 10]));
}

#[test]
fn the_keys_of_a_hash_table_leave_no_copy_and_a_duplicate_is_still_refused() {
    type Number = Unsigned<Secret<[u8; 16]>>;
    let numbers = |len: usize| shares(len.min(200) as u8).map(Number::from_bytes);
    assert_wiped_alone::<Cer, HashSet<_>>(|len| numbers(len).collect());
    assert_wiped_alone::<Cer, HashMap<_, _>>(|len| numbers(len).zip(0u8..).collect());

    let set = |der| HashSet::<Number>::decode::<Cer>(&unhex(der));
    let values = set("3180 020101 020102 0000").unwrap();
    assert!(values.len() == 2 && values.iter().all(|it| *it == 1u8 || *it == 2u8));
    let error = set("3180 020101 020102 020102 0000").unwrap_err();
    assert_eq!((error.kind(), error.offset()), (ErrorKind::Duplicate, 8));
}

#[test]
fn a_b_tree_refuses_a_secret_that_it_would_move() {
    type Number = Unsigned<Secret<[u8; 16]>>;

    #[derive(Asn1Decode)]
    #[allow(dead_code, reason = "it is never decoded whole")]
    struct Converted(#[asn1(each(via = Number))] HashSet<Number>);

    /// Gives the offset of the error.
    fn refused<T: DecodeOwned>(elements: impl Asn1Encode) -> usize {
        let mut ber = elements.encode::<Cer>().unwrap();
        ber[0] = 0x31;
        ber.splice(0..0, [0x30, 0x80]);
        ber.extend([0, 0]);
        let mut error = None;
        assert_eq!(caught(holds_secret, || error = T::decode::<Ber>(&ber).err()), 0);
        let error = error.unwrap();
        assert_eq!(error.kind(), ErrorKind::Rejected, "{error}");
        assert!(error.to_string().contains("`Secret<Vec<u8>>`"), "{error}");
        error.offset()
    }

    let numbers = || shares(200).map(Number::from_bytes);
    assert_eq!(refused::<(BTreeSet<Number>,)>(Vec::from_iter(numbers())), 4);
    assert_eq!(refused::<(Converted,)>(Vec::from_iter(numbers())), 4);
    // What lies on the heap after it does not hide it.
    let keyed = Vec::from_iter(numbers().map(|key| (key, vec![octets(20)])));
    assert_eq!(refused::<(BTreeMap<Number, Vec<Octets>>,)>(keyed), 4);
    type Boxed = (Secret<heapless::Vec<u8, 16>>, Box<Octets>);
    let boxed = Vec::from_iter((0u8..).zip(shares(200).map(|share| (share, octets(20)))));
    assert_eq!(refused::<(BTreeMap<u8, Boxed>,)>(boxed), 4);
}

#[test]
fn a_b_tree_takes_secrets_that_lie_on_the_heap() {
    let shares = |len: usize| shares(len.min(40) as u8);
    let number = |share: Secret<[u8; 16]>| Unsigned::from_bytes(Octets::from(&share.expose()[..]));
    // A secret before the tree does not count, nor one in a value that has a blank.
    assert_wiped_alone::<Cer, (Secret<u8>, BTreeMap<_, _>)>(|len| {
        (7.into(), shares(len).map(number).zip(shares(len)).collect())
    });
    assert_wiped_alone::<Cer, BTreeMap<_, _>>(|len| {
        let value =
            |share: Secret<_>| (Box::new(share.clone()), vec![share], Secret::new("k".repeat(20)));
        (0u8..).zip(shares(len).map(value)).collect()
    });
}

#[test]
fn converted_elements_leave_no_copy() {
    type Wire = Secret<[u8; 16]>;

    #[derive(Clone)]
    struct Share(Wire);

    impl From<Wire> for Share {
        fn from(secret: Wire) -> Self {
            Self(secret)
        }
    }

    impl From<Share> for Wire {
        fn from(share: Share) -> Self {
            share.0
        }
    }

    #[derive(Asn1Codec)]
    struct Lists(#[asn1(each(via = Wire))] Box<[Share]>, #[asn1(each(via = Wire))] Rc<[Share]>);

    let shares = |len: usize| shares(len.min(200) as u8).map(Share);
    assert_wiped_alone::<Cer, _>(|len| Lists(shares(len).collect(), shares(len).collect()));
}

#[test]
fn the_buffers_of_tokio_are_wiped_when_they_are_replaced_or_dropped() {
    let codec = || Framing::<Der>::new().codec::<Octets>();
    let mut wire = vec![0; 100_000];
    let send = || {
        let mut sink = FramedWrite::new(std::io::Cursor::new(&mut wire[..]), codec());
        for len in [20, 3000, 3000, 3000, 40_000, 20] {
            sink.send(octets(len)).now_or_never().unwrap().unwrap();
            sink.send(vec![1u8; len]).now_or_never().unwrap().unwrap();
        }
        sink.feed(octets(20)).now_or_never().unwrap().unwrap();
    };
    assert_eq!(caught(holds_secret, send), 0);

    let stream = [100, 100, 40_000].map(|len| octets(len).encode::<Der>().unwrap()).concat();
    // The reader is dropped with a whole message unread, or after one that is cut short.
    for (wanted, expected) in [(1, 1), (3, 2)] {
        let receive = || {
            let messages = FramedRead::new(&stream[..stream.len() - 1], codec()).take(wanted);
            let messages: Vec<_> = messages.collect().now_or_never().unwrap();
            assert_eq!(messages.into_iter().flatten().flatten().count(), expected);
        };
        assert_eq!(caught(holds_secret, receive), 0, "{wanted}");
    }
}

#[test]
fn secret_text_is_wiped_when_it_is_replaced_or_is_not_utf8() {
    let text = |len| "k".repeat(len);
    assert_wiped_alone::<Cer, _>(|len| Secret::new(text(len).into_boxed_str()));
    assert_wiped_alone::<Oer, _>(|len| Secret::new(text(len)));
    assert_wiped_alone::<Jer, _>(|len| Secret::new(text(len) + "\n" + &text(len)));
}

#[test]
fn a_json_member_that_comes_early_is_wiped() {
    #[derive(Asn1Decode)]
    struct Login {
        #[asn1(name = "user")]
        _user: String,
        #[asn1(name = "password")]
        _password: Secret<String>,
    }

    let (half, user) = ("k".repeat(100), "\\n".repeat(500));
    let json = format!(r#"{{"password":"{half}\n{half}\n{half}","user":"{user}"}}"#);
    assert_eq!(caught(holds_secret, || drop(Login::decode::<Jer>(json.as_bytes()).unwrap())), 0);
}

#[test]
fn comparing_with_a_default_leaves_no_copy() {
    #[derive(Asn1Codec)]
    struct Login {
        #[asn1(default = octets(20))]
        token: Octets,
        #[asn1(default = "kkkkkkkkkkkkkkkkkkkk")]
        password: Secret<String>,
    }

    assert_wiped_alone::<Der, _>(|len| Login {
        token: octets(len),
        password: "k".repeat(len).into(),
    });
}

#[test]
fn borrowed_bytes_of_a_secret_are_wiped_from_the_output() {
    let bytes = octets(300).encode::<Der>().unwrap();
    let message = (WithRaw::<Octets, &[u8]>::decode::<Der>(&bytes).unwrap(), vec![1u8; 5000]);
    assert_eq!(caught(holds_secret, || forget(&mut message.encode::<Der>().unwrap())), 0);
}

#[test]
fn a_borrowed_lazy_value_is_wiped_from_the_output_though_it_was_never_read() {
    let bytes = (7u8, octets(300)).encode::<Der>().unwrap();
    let lazy = Lazy::<(u8, Octets), &[u8]>::decode::<Der>(&bytes).unwrap();
    let message = (lazy, vec![1u8; 5000]);
    assert_eq!(caught(holds_secret, || forget(&mut message.encode::<Der>().unwrap())), 0);
    let raw = WithRaw::<Lazy<(u8, Octets), &[u8]>, &[u8]>::decode::<Der>(&bytes).unwrap();
    let message = (raw, vec![1u8; 5000]);
    assert_eq!(caught(holds_secret, || forget(&mut message.encode::<Der>().unwrap())), 0);

    // That a value may hold a secret is no reason to refuse it.
    let plain = Lazy::<Vec<bool>, &[u8]>::decode::<Der>(b"\x30\x03\x01\x01\xff").unwrap();
    assert_eq!(WithRaw::new::<Der>(plain).unwrap().as_bytes(), plain.as_bytes());
}

#[test]
fn a_secret_behind_two_borrowed_lazy_values_is_wiped_from_the_output() {
    type Inner<'a> = Lazy<(u8, Octets), &'a [u8]>;
    let bytes = (true, (7u8, octets(300))).encode::<Der>().unwrap();
    let message = (Lazy::<(bool, Inner), &[u8]>::decode::<Der>(&bytes).unwrap(), vec![1u8; 5000]);
    assert_eq!(caught(holds_secret, || forget(&mut message.encode::<Der>().unwrap())), 0);
}

#[test]
fn tokio_gets_a_new_write_buffer_once_a_secret_has_been_sent() {
    let (mut codec, mut buffer) =
        (Framing::<Der>::new().codec::<()>(), BytesMut::with_capacity(999));
    let after_the_secret = buffer.as_ptr().wrapping_add(102);
    codec.encode(octets(100), &mut buffer).unwrap();
    buffer.advance(buffer.len());
    assert_eq!(caught(holds_secret, || codec.encode(true, &mut buffer).unwrap()), 0);
    assert_eq!(buffer, &b"\x01\x01\xff"[..]);
    assert_ne!(buffer.as_ptr(), after_the_secret);
}

#[test]
fn an_unsent_secret_is_wiped_after_a_plain_message_has_made_the_write_buffer_grow() {
    let (mut wire, codec) = (vec![0; 30_000], Framing::<Der>::new().codec::<()>());
    let send = || {
        let mut sink = FramedWrite::new(std::io::Cursor::new(&mut wire[..]), codec);
        sink.feed(octets(100)).now_or_never().unwrap().unwrap();
        sink.send(vec![1u8; 20_000]).now_or_never().unwrap().unwrap();
    };
    assert_eq!(caught(holds_secret, send), 0);
}

#[test]
fn a_bytes_field_does_not_keep_a_secret_beside_it() {
    assert_wiped_alone::<Ber, _>(|len| (Bytes::from_static(b"public"), octets(len)));
}

#[test]
fn a_framer_wipes_a_secret_buffer() {
    let stream = [octets(100), octets(3000)].map(|each| each.encode::<Der>().unwrap()).concat();
    let count = caught(holds_secret, || {
        let mut framer = Framing::<Der>::new().framer(Secret::new(Vec::new()));
        let feed = |mut piece| framer.feed(&mut piece).unwrap()?.decode::<Octets>().ok();
        assert_eq!(stream.chunks(1).filter_map(feed).count(), 2);
    });
    assert_eq!(count, 0);
}

#[test]
fn a_reader_wipes_each_message_once_it_is_decoded() {
    /// Gives a message at each read, and looks at the room that it is given.
    struct Source(Vec<u8>);

    impl std::io::Read for Source {
        fn read(&mut self, room: &mut [u8]) -> std::io::Result<usize> {
            assert!(!holds_secret(room));
            self.0.as_slice().read(room)
        }
    }

    let source = Source(octets(100).encode::<Der>().unwrap());
    let reader = Framing::<Der>::new().reader::<Octets, _>(source);
    assert_eq!(reader.take(3).flatten().count(), 3);
}

#[test]
fn records_without_a_prefix_are_wiped() {
    let stream = [octets(100), octets(40_000)].map(|each| each.encode::<Aper>().unwrap()).concat();
    let records = || Framing::<Aper>::new().records::<Octets, _>(&stream[..]);
    assert_eq!(caught(holds_secret, || assert_eq!(records().flatten().count(), 2)), 0);
}

#[test]
fn a_secret_of_fixed_size_does_not_allocate() {
    let value = (Secret::new([MARK; 32]), Secret::new(heapless::Vec::<u8, 9>::from([MARK; 9])));
    let (count, same) = allocations(|| {
        let mut buffer = [0; 64];
        let len = value.encode_to_slice::<Uper>(&mut buffer).unwrap();
        Asn1Decode::decode::<Uper>(&buffer[..len]) == Ok(value)
    });
    assert_eq!((count, same), (0, true));
}

#[test]
fn numbers_and_bits_are_deserialized_into_a_secret_and_leave_no_copy() {
    let number = Integer::from_signed_bytes(vec![MARK; 200]).unwrap();
    let json = format!(r#"["{number}","{number}","{}"]"#, "01101011".repeat(200));
    let read = || {
        let (signed, unsigned, bits): (Integer<Octets>, Unsigned<Octets>, BitString<Octets>) =
            serde_json::from_str(&json).unwrap();
        assert_eq!([signed.as_bytes(), unsigned.as_bytes(), bits.as_bytes()], [[MARK; 200]; 3]);
    };
    assert_eq!(caught(holds_secret, read), 0);
}

#[test]
fn a_secret_field_is_wiped_though_its_wire_type_is_plain() {
    mod exposed {
        use super::{Octets, Secret};

        pub fn encode(key: &Octets) -> Result<&[u8], &'static str> {
            Ok(key.expose())
        }

        pub fn decode(wire: Vec<u8>) -> Result<Octets, &'static str> {
            Ok(Secret::new(wire))
        }
    }

    #[derive(Asn1Codec)]
    struct Key(bool, #[asn1(with = exposed)] Option<Octets>);

    let message = (Key(true, Some(octets(2000))), vec![1u8; 5000]);
    assert_eq!(caught(holds_secret, || forget(&mut message.encode::<Der>().unwrap())), 0);
    // These octets come in segments, inside a string that is joined first.
    let cer = Containing(message.0).encode::<Cer>().unwrap();
    assert_eq!(caught(holds_secret, || drop(Containing::<Key>::decode::<Cer>(&cer).unwrap())), 0);
}
