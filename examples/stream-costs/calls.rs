//! What the standard costs: calls over loopback TCP that cube their argument, in ASN.1 and raw.

use std::hint::black_box;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::thread;
use std::time::Instant;

use asn1_core::stream::{Framing, Prefix};
use asn1_core::{Asn1Decode, Asn1Encode, Der, Oer, Rules, Uper};
use fastrand::Rng;

use crate::sample::{COUNT, nanoseconds};

const ROUNDS: usize = 9;
const CALLS_A_ROUND: usize = 2048;

/// A request, or the reply to one.
#[derive(Clone, PartialEq, Asn1Encode, Asn1Decode)]
struct Call {
    id: u32,
    argument: Argument,
}

#[derive(Clone, PartialEq, Asn1Encode, Asn1Decode)]
#[asn1(automatic_tags)]
enum Argument {
    Integer(i32),
    Struct(u8, i16, i32),
    List(#[asn1(size = 0..=16)] Vec<i32>),
}

fn cube(mut call: Call) -> Call {
    match &mut call.argument {
        Argument::Integer(n) => *n = n.pow(3),
        Argument::Struct(a, b, c) => (*a, *b, *c) = (a.pow(3), b.pow(3), c.pow(3)),
        Argument::List(list) => list.iter_mut().for_each(|n| *n = n.pow(3)),
    }
    call
}

/// A way to put calls on a stream, with one write and usually one read for each.
trait Wire: Copy + Send {
    fn sender(self, sink: impl Write) -> impl FnMut(&Call);
    fn receiver(self, source: impl Read) -> impl Iterator<Item = Call>;
}

impl<R: Rules> Wire for Framing<R> {
    fn sender(self, sink: impl Write) -> impl FnMut(&Call) {
        let mut writer = self.writer(sink);
        move |call| writer.write(call).unwrap()
    }

    fn receiver(self, source: impl Read) -> impl Iterator<Item = Call> {
        self.reader(source).map(Result::unwrap)
    }
}

/// Fixed-width fields in the machine's byte order, after one byte that names the operation.
#[derive(Clone, Copy)]
struct Raw;

fn field<const N: usize>(source: &mut impl Read) -> [u8; N] {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).unwrap();
    bytes
}

impl Wire for Raw {
    fn sender(self, mut sink: impl Write) -> impl FnMut(&Call) {
        let mut out = Vec::new();
        move |call| {
            out.clear();
            out.extend(call.id.to_ne_bytes());
            match &call.argument {
                Argument::Integer(n) => {
                    out.push(0);
                    out.extend(n.to_ne_bytes());
                }
                Argument::Struct(a, b, c) => {
                    out.extend([1, *a]);
                    out.extend(b.to_ne_bytes());
                    out.extend(c.to_ne_bytes());
                }
                Argument::List(list) => {
                    out.extend([2, list.len() as u8]);
                    out.extend(list.iter().flat_map(|n| n.to_ne_bytes()));
                }
            }
            sink.write_all(&out).unwrap();
        }
    }

    fn receiver(self, source: impl Read) -> impl Iterator<Item = Call> {
        let mut source = BufReader::new(source);
        std::iter::from_fn(move || {
            let from = &mut source;
            from.fill_buf().unwrap().first()?;
            let id = u32::from_ne_bytes(field(from));
            let argument = match field(from) {
                [0] => Argument::Integer(i32::from_ne_bytes(field(from))),
                [1] => Argument::Struct(
                    u8::from_ne_bytes(field(from)),
                    i16::from_ne_bytes(field(from)),
                    i32::from_ne_bytes(field(from)),
                ),
                _ => {
                    let [len] = field(from);
                    Argument::List((0..len).map(|_| i32::from_ne_bytes(field(from))).collect())
                }
            };
            Some(Call { id, argument })
        })
    }
}

/// Calls a second, one after another on one connection.
fn rate(wire: impl Wire, requests: &[Call]) -> f64 {
    let replies: Vec<Call> = requests.iter().cloned().map(cube).collect();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let client = TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let (server, _) = listener.accept().unwrap();
    client.set_nodelay(true).and(server.set_nodelay(true)).unwrap();
    thread::scope(move |scope| {
        scope.spawn(move || {
            let mut send = wire.sender(&server);
            wire.receiver(&server).for_each(|call| send(&cube(call)));
        });
        // Owned here, so that it closes and lets the server end before the scope does.
        let client = client;
        let (mut send, mut receiver) = (wire.sender(&client), wire.receiver(&client));
        let start = Instant::now();
        for (request, reply) in requests.iter().zip(&replies) {
            send(request);
            assert!(receiver.next().as_ref() == Some(reply));
        }
        requests.len() as f64 / start.elapsed().as_secs_f64()
    })
}

/// The bytes of a call, and the nanoseconds to write and read its two messages in memory.
fn codec(wire: impl Wire, requests: &[Call]) -> (f64, f64) {
    let replies: Vec<Call> = requests.iter().cloned().map(cube).collect();
    let mut stream = Vec::new();
    let time = nanoseconds(|| {
        stream.clear();
        requests.iter().chain(&replies).for_each(wire.sender(&mut stream));
        assert_eq!(wire.receiver(&stream[..]).map(black_box).count(), 2 * COUNT);
    });
    (stream.len() as f64 / COUNT as f64, time)
}

fn compare(name: &str, argument: fn(&mut Rng) -> Argument) {
    let mut rng = Rng::with_seed(3);
    let requests: &[Call] =
        &(0..COUNT as u32).map(|id| Call { id, argument: argument(&mut rng) }).collect::<Vec<_>>();
    let der = Framing::<Der>::new();
    let uper = Framing::<Uper>::new().prefix(Prefix::U8);
    let oer = Framing::<Oer>::new().prefix(Prefix::U8);
    let costs = [
        ("raw", codec(Raw, requests)),
        (Der::NAME, codec(der, requests)),
        (Uper::NAME, codec(uper, requests)),
        (Oer::NAME, codec(oer, requests)),
    ];
    // The formats take turns, so that a change in the machine's mood touches them alike.
    let rounds: Vec<[f64; 4]> = (requests.chunks(CALLS_A_ROUND).cycle().take(ROUNDS))
        .map(|some| [rate(Raw, some), rate(der, some), rate(uper, some), rate(oer, some)])
        .collect();
    for (index, (format, (bytes, time))) in costs.into_iter().enumerate() {
        let mut rates: Vec<f64> = rounds.iter().map(|round| round[index]).collect();
        rates.sort_by(f64::total_cmp);
        let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|at| rates[at] / 1000.0);
        let share = time * median / 1e4;
        println!(
            "| {name} | {format} | {bytes:.1} | {median:.1} ({least:.1} to {most:.1}) \
             | {time:.0} | {share:.2}% |"
        );
    }
}

pub fn report() {
    /// The greatest number whose cube is an `i32`.
    const ROOT: i32 = 1290;
    println!("| Cubes | Format | Bytes a call | Thousand calls a second | Codec, ns | Share |");
    println!("|---|---|--:|--:|--:|--:|");
    compare("integer", |rng| Argument::Integer(rng.i32(-ROOT..=ROOT)));
    compare("struct", |rng| {
        Argument::Struct(rng.u8(0..=6), rng.i16(-31..=31), rng.i32(-ROOT..=ROOT))
    });
    compare("list", |rng| Argument::List((0..10).map(|_| rng.i32(-ROOT..=ROOT)).collect()));
}
