//! What a link costs: the time to frame and decode, and the share of a core that follows from it.

use std::hint::black_box;

use asn1_core::stream::{Framing, Prefix};
use asn1_core::{Der, Oer, Rules, Uper};
use bytes::BytesMut;
use tokio_util::codec::Decoder;

use crate::sample::{COUNT, Ten, nanoseconds, tens};

/// The payload of a TCP segment on Ethernet.
const SEGMENT: usize = 1460;

const LINKS: [(&str, f64); 6] = [
    ("10 Mbit/s", 1e7),
    ("100 Mbit/s", 1e8),
    ("155 Mbit/s", 1.55e8),
    ("1 Gbit/s", 1e9),
    ("10 Gbit/s", 1e10),
    ("100 Gbit/s", 1e11),
];

/// The bytes of a message, and the nanoseconds that each way of reading takes for one.
struct Cost {
    bytes: f64,
    bytewise: f64,
    segments: f64,
    reader: f64,
    codec: f64,
}

fn by_framer<R: Rules>(framing: Framing<R>, stream: &[u8], size: usize, mut take: impl FnMut(Ten)) {
    let mut framer = framing.framer([0; 64]);
    for mut piece in stream.chunks(black_box(size)) {
        while let Some(frame) = framer.feed(&mut piece).unwrap() {
            take(frame.decode().unwrap());
        }
    }
    framer.finish().unwrap();
}

fn by_codec<R: Rules>(framing: Framing<R>, stream: &[u8], mut take: impl FnMut(Ten)) {
    let (mut codec, mut input) = (framing.codec(), BytesMut::new());
    for piece in stream.chunks(SEGMENT) {
        input.extend_from_slice(piece);
        while let Some(item) = codec.decode(&mut input).unwrap() {
            take(item.unwrap());
        }
    }
}

fn measure<R: Rules>(framing: Framing<R>) -> Cost {
    let sent = tens();
    let mut writer = framing.writer(Vec::new());
    sent.iter().for_each(|ten| writer.write(ten).unwrap());
    let stream = &writer.into_inner()[..];
    // Storing each message keeps the work from being optimised away, and lets it be checked.
    let time = |read: &dyn Fn(&mut Vec<Ten>)| {
        let mut received = Vec::with_capacity(COUNT);
        let time = nanoseconds(|| {
            received.clear();
            read(black_box(&mut received));
        });
        assert!(received == sent);
        time
    };
    Cost {
        bytes: stream.len() as f64 / COUNT as f64,
        bytewise: time(&|out| by_framer(framing, stream, 1, |ten| out.push(ten))),
        segments: time(&|out| by_framer(framing, stream, SEGMENT, |ten| out.push(ten))),
        reader: time(&|out| framing.reader(stream).for_each(|ten| out.push(ten.unwrap()))),
        codec: time(&|out| by_codec(framing, stream, |ten| out.push(ten))),
    }
}

pub fn report() {
    let costs = [
        measure(Framing::<Der>::new()),
        measure(Framing::<Uper>::new().prefix(Prefix::U8)),
        measure(Framing::<Oer>::new().prefix(Prefix::U8)),
    ];
    let row = |name: &str, cell: &dyn Fn(&Cost) -> String| {
        println!("| {name} | {} |", costs.each_ref().map(cell).join(" | "));
    };
    let share = |cost: &Cost, time: f64, bits_a_second: f64| {
        let percent = bits_a_second / (8.0 * cost.bytes) * time / 1e7;
        let decimals = (1.0 - percent.log10().floor()).max(0.0) as usize;
        format!("{percent:.decimals$}%")
    };
    println!("| Measured | DER | UPER | OER |\n|---|--:|--:|--:|");
    row("bytes a message", &|cost| format!("{:.1}", cost.bytes));
    row("`Framer`, a byte at a time, ns", &|cost| format!("{:.0}", cost.bytewise));
    row("`Framer`, 1460 bytes at a time, ns", &|cost| format!("{:.1}", cost.segments));
    row("`Reader`, ns", &|cost| format!("{:.1}", cost.reader));
    row("`Codec`, 1460 bytes at a time, ns", &|cost| format!("{:.1}", cost.codec));
    println!("\n| Computed share of one core | DER | UPER | OER |\n|---|--:|--:|--:|");
    row("115,200 bit/s, a byte at a time", &|cost| share(cost, cost.bytewise, 115_200.0));
    for (name, bits_a_second) in LINKS {
        row(name, &|cost| share(cost, cost.segments, bits_a_second));
    }
}
