//! Preambles and additions of any number, known and unknown.

use asn1_core::{Asn1Decode, Asn1Encode, UnknownAdditions, UnknownAlternative};
use asn1_core_suite::Message;
use fastrand::Rng;

use crate::compare::{EVERY_PHASE, Shifted, TWO_PHASES, decode, holds, places, shifted, writes};
use crate::model::{Value, flags, noise};

macro_rules! version {
    ($name:ident: $($root:ident)*; $($added:ident)*) => {
        #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
        #[asn1(automatic_tags, extensible)]
        struct $name {
            $($root: Option<bool>,)*
            $(#[asn1(extension)] $added: Option<bool>,)*
            #[asn1(unknown)]
            unknown: UnknownAdditions,
        }

        impl Version for $name {
            const ROOTS: usize = <[&str]>::len(&[$(stringify!($root)),*]);
            const ADDITIONS: usize = <[&str]>::len(&[$(stringify!($added)),*]);

            fn new(members: &[Option<bool>]) -> Self {
                let [$($root,)* $($added,)*] = *members else { panic!("a value for each member") };
                Self { $($root,)* $($added,)* unknown: UnknownAdditions::new() }
            }
        }
    };
}

trait Version: Message {
    const ROOTS: usize;
    const ADDITIONS: usize;

    fn new(members: &[Option<bool>]) -> Self;
}

version!(Bare: a;);
version!(Small: a b; c d e);
version! {
    Large:
    a0 a1 a2 a3 a4 a5 a6 a7 a8 a9 b0 b1 b2 b3 b4 b5 b6 b7 b8 b9 c0 c1 c2 c3 c4 c5 c6 c7 c8 c9
    d0 d1 d2 d3 d4 d5 d6 d7 d8 d9 e0 e1 e2 e3 e4 e5 e6 e7 e8 e9 f0 f1 f2 f3 f4 f5 f6 f7 f8 f9
    g0 g1 g2 g3 g4 g5 g6;
    h0 h1 h2 h3 h4 h5 h6 h7 h8 h9 i0 i1 i2 i3 i4 i5 i6 i7 i8 i9 j0 j1 j2 j3 j4 j5 j6 j7 j8 j9
    k0 k1 k2 k3 k4 k5 k6 k7 k8 k9 l0 l1 l2 l3 l4 l5 l6 l7 l8 l9 m0 m1 m2 m3 m4 m5 m6 m7 m8 m9
    n0 n1 n2 n3 n4 n5 n6 n7 n8 n9
}

fn models(members: &[Option<bool>]) -> Vec<Option<Value>> {
    members.iter().map(|member| member.map(Value::Boolean)).collect()
}

fn each_member_has_its_bit<V: Version>() {
    let (count, mut rng) = (V::ROOTS + V::ADDITIONS, Rng::with_seed(1));
    for (alone, lead) in (0..count + 20).zip(EVERY_PHASE.iter().cycle()) {
        let mut member = |at| (at == alone || alone >= count && rng.bool()).then(|| rng.bool());
        let members: Vec<_> = (0..count).map(&mut member).collect();
        let (root, added) = members.split_at(V::ROOTS);
        holds(V::new(&members), &Value::Extensible(models(root), models(added)), &[*lead]);
    }
}

#[test]
fn each_optional_member_and_addition_has_its_own_bit() {
    each_member_has_its_bit::<Small>();
    each_member_has_its_bit::<Large>();
}

#[test]
fn the_additions_that_an_older_peer_lacks_are_absent() {
    for sent in [1, 8, 55, 56, 57, 64, 65, 69] {
        let members: Vec<_> = (0..Large::ROOTS + Large::ADDITIONS)
            .map(|at| (at < Large::ROOTS + sent).then_some(true))
            .collect();
        let (root, added) = members.split_at(Large::ROOTS);
        let older = Value::Extensible(models(root), models(&added[..sent]));
        for (rule, lead) in places(TWO_PHASES) {
            let decoded = decode::<Shifted<Large>>(rule, &shifted(rule, lead, &older).unwrap());
            assert_eq!(decoded.unwrap().body, Large::new(&members), "{rule:?}, {sent}");
        }
    }
}

/// Decodes `model`, and has it written as it came and then at another place.
fn is_relayed<T: Message>(model: &Value, leads: &[usize]) {
    for (rule, lead) in places(leads) {
        let bytes = shifted(rule, lead, model).unwrap();
        let mut message = decode::<Shifted<T>>(rule, &bytes).unwrap();
        writes(rule, &message, &bytes);
        message.lead = flags(lead / 2 + 3);
        writes(rule, &message, &shifted(rule, message.lead.len(), model).unwrap());
    }
}

fn relays_a_newer_peer<V: Version>() {
    let mut rng = Rng::with_seed(2);
    let counts = [1, 2, 5, 8, 60, 61, 62, 63, 64, 65, 124, 125, 127, 128, 300, 16_000];
    for (round, unknown) in counts.repeat(3).into_iter().enumerate() {
        let mut known = |count| (0..count).map(|_| rng.bool().then_some(true)).collect::<Vec<_>>();
        let (root, mut added) = (models(&known(V::ROOTS)), models(&known(V::ADDITIONS)));
        added.resize(V::ADDITIONS + unknown, None);
        for _ in 0..rng.usize(..4) {
            let len = rng.choice([0, 1, 1, 5, 126, 127, 16382]).unwrap();
            let value = if len == 0 { Value::NULL } else { Value::octets(&noise(len)) };
            added[V::ADDITIONS + rng.usize(..unknown)] = Some(value);
        }
        is_relayed::<V>(&Value::Extensible(root, added), &[EVERY_PHASE[(round + round / 16) % 8]]);
    }
}

#[test]
fn unknown_additions_pass_on_byte_for_byte() {
    relays_a_newer_peer::<Bare>();
    relays_a_newer_peer::<Small>();
    relays_a_newer_peer::<Large>();
}

#[test]
fn unknown_alternatives_pass_on_byte_for_byte() {
    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    enum Old {
        Known(bool),
        #[asn1(unknown)]
        Unknown(UnknownAlternative),
    }

    for index in [1, 62, 63, 64, 65, 128, 256, 257, 70_000, u32::MAX as usize] {
        is_relayed::<Old>(&Value::Chosen(index, Value::NULL.into()), EVERY_PHASE);
    }
    for len in [1, 127, 16382, 70_000] {
        is_relayed::<Old>(&Value::Chosen(2, Value::octets(&noise(len)).into()), TWO_PHASES);
    }
}
