//! The memory that reading a gigabyte takes.

use std::io::{self, PipeReader, Write};
use std::thread;

use asn1_core::stream::{Framing, Reader};
use asn1_core::{Asn1Encode, Cer, Der, Oer, Rules, Uper};

use crate::sample::{COUNT, Ten, tens};

const GIGABYTE: usize = 1_000_000_000;

/// The most that this process has had resident, as Linux counts it.
fn peak() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().strip_suffix(" kB")?.parse::<usize>().ok()? * 1024)
}

/// Sends a gigabyte through a pipe, and checks each value that comes out. Given the bytes and the
/// number of the values, `around` gives what stands before and after them.
fn measure<R: Rules>(
    input: &str,
    around: fn(u32, u32) -> [Vec<u8>; 2],
    open: fn(Framing<R>, PipeReader) -> Reader<R, Ten, PipeReader>,
) {
    let sent = tens();
    let block: Vec<u8> = sent.iter().flat_map(|ten| ten.encode::<R>().unwrap()).collect();
    let blocks = GIGABYTE.div_ceil(block.len());
    let (bytes, count) = (blocks * block.len(), blocks * COUNT);
    let [before, after] = around(bytes as u32, count as u32);
    let (source, mut sink) = io::pipe().unwrap();
    let sender = thread::spawn(move || {
        sink.write_all(&before)?;
        (0..blocks).try_for_each(|_| sink.write_all(&block))?;
        sink.write_all(&after)
    });
    let mut received = 0;
    for ten in open(Framing::new(), source) {
        assert!(ten.unwrap() == sent[received % COUNT]);
        received += 1;
    }
    sender.join().unwrap().unwrap();
    assert_eq!(received, count);
    let peak = peak().expect("the peak is read from Linux's /proc/self/status");
    println!("| {} {input} | {bytes} | {count} | {:.1} MB |", R::NAME, peak as f64 / 1e6);
    assert!(peak < 32_000_000, "that is not under 32 MB");
}

pub fn report() {
    let definite = |len: u32, _| [[&[0x30, 0x84][..], &len.to_be_bytes()].concat(), vec![]];
    let counted = |_, count: u32| [[&[4][..], &count.to_be_bytes()].concat(), vec![]];
    println!("| Input | Bytes | Values | Peak resident so far |\n|---|--:|--:|--:|");
    measure::<Der>("list", definite, Framing::elements);
    measure::<Cer>("list", |_, _| [vec![0x30, 0x80], vec![0, 0]], Framing::elements);
    measure::<Oer>("list", counted, Framing::elements);
    measure::<Der>("records", |_, _| Default::default(), Framing::records);
    measure::<Uper>("records", |_, _| Default::default(), Framing::records);
}
