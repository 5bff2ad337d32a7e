//! prost and postcard, on the values of the ASN.1 workloads.

use harness::{Codec, Worker};
use prost::Message;
use serde::{Deserialize, Serialize};

use crate::values::{Report, Width, reports};

macro_rules! message {
    ($name:ident, $values:ident, $width:expr; $($tag:tt $field:ident $type:ident $wire:ident),*) => {
        #[derive(Message, Serialize, Deserialize)]
        struct $name { $(#[prost($wire, tag = $tag)] $field: $type),* }

        fn $values() -> Vec<$name> {
            let make = |[$($field),*]: [i32; 10]| $name { $($field: $field as $type),* };
            $width.tens().into_iter().map(make).collect()
        }
    };
}

message!(Wide, wide, Width::Wide;
    "1" a i32 sint32, "2" b i32 sint32, "3" c i32 sint32, "4" d i32 sint32, "5" e i32 sint32,
    "6" f i32 sint32, "7" g i32 sint32, "8" h i32 sint32, "9" i i32 sint32, "10" j i32 sint32);

message!(Narrow, narrow, Width::Narrow;
    "1" a u32 uint32, "2" b u32 uint32, "3" c u32 uint32, "4" d u32 uint32, "5" e u32 uint32,
    "6" f u32 uint32, "7" g i32 sint32, "8" h u32 uint32, "9" i u32 uint32, "10" j u32 uint32);

/// Unlike protobuf, postcard has small integers, and is faster with them.
#[derive(Serialize, Deserialize)]
struct Small(u8, u8, u16, u16, u8, u8, i8, u16, u8, u8);

fn small() -> Vec<Small> {
    let make = |Narrow { a, b, c, d, e, f, g, h, i, j }| {
        Small(a as _, b as _, c as _, d as _, e as _, f as _, g as _, h as _, i as _, j as _)
    };
    narrow().into_iter().map(make).collect()
}

pub fn add(worker: &mut Worker) {
    macro_rules! add {
        ($name:literal, $prost:ty, $prost_values:ident, $postcard:ty, $postcard_values:ident) => {
            let name = concat!("protobuf/", $name);
            worker.workload(name, || $prost_values().iter().map(Message::encode_to_vec).collect());
            worker.side(name, "prost", |messages| {
                Codec::new(messages, <$prost>::decode, |value, out| value.encode(out))
            });

            let name = concat!("postcard/", $name);
            worker.workload(name, || {
                $postcard_values().iter().map(|v| postcard::to_allocvec(v).unwrap()).collect()
            });
            worker.side(name, "postcard", |messages| {
                Codec::into_slice(messages, postcard::from_bytes::<$postcard>, |value, out| {
                    postcard::to_slice(value, out).map(|bytes| bytes.len())
                })
            });
        };
    }

    add!("sequence", Narrow, narrow, Small, small);
    add!("wide", Wide, wide, Wide, wide);
    add!("report", Report, reports, Report, reports);
}
