//! Each rule against bytes from asn1tools. Those of CER are its DER, changed as X.690 9 says.

use asn1_core::{Asn1Decode, Asn1Encode, Error, ErrorKind, Rules, max_encoded_len};
use cortex_m_semihosting::hprintln;
use firmware::{Argument, Command, Log, READING, Reading, Report};
use heapless::Vec;
use hex_literal::hex;

pub struct Bytes {
    reading: &'static [u8],
    log: &'static [u8],
    /// What stands before and after the report in a command.
    command: [&'static [u8]; 2],
    report: &'static [u8],
}

pub const UPER: Bytes = Bytes {
    reading: &hex!("c0032a9f8801597b64ce2014bba0"),
    log: &hex!("07 72c3a97665696c 03 010203"),
    command: [&hex!("02 28"), &[]],
    report: &hex!(
        "ef56df77ceedfcba6841cb7efcc00407ff9800380964e2000876001954fc400acbdb267100a5dd00"
    ),
};

pub const APER: Bytes = Bytes {
    reading: &hex!("800800c06553f10001597a02c99c40297740"),
    log: UPER.log,
    command: [&hex!("02 31"), &[]],
    report: &hex!(
        "80 deadbeef 90 6e6f72746820726f6f66 0000020303ff 30 0007012c9c40 01"
        "12 800800c06553f10001597a02c99c40297740"
    ),
};

pub const OER: Bytes = Bytes {
    reading: &hex!("80 0801 6553f100 ffc9 3d 03f5 9c40 a9 01 ff 5d"),
    log: UPER.log,
    command: [&hex!("02 36"), &[]],
    report: &hex!(
        "80 deadbeef 0a6e6f72746820726f6f66 0103fe00000301ff 01030007012c9c40 020780"
        "12 8008016553f100ffc93d03f59c40a901ff5d"
    ),
};

pub const DER: Bytes = Bytes {
    reading: &hex!(
        "3025 80020801 81046553f100 8201c9 83013d 840203f5 8503009c40 8601a9 870101 8801ff 89015d"
    ),
    log: &hex!("300e 800772c3a97665696c 8103010203"),
    command: [&hex!("305b 800102 a156"), &[]],
    report: &hex!(
        "3054 8004deadbeef 810a6e6f72746820726f6f66 a20b 0202fe00 020103 020201ff"
        "a30c 020107 0202012c 0203009c40"
        "a425 80020801 81046553f100 8201c9 83013d 840203f5 8503009c40 8601a9 870101 8801ff 89015d"
    ),
};

pub const CER: Bytes = Bytes {
    reading: &hex!(
        "3080 80020801 81046553f100 8201c9 83013d 840203f5 8503009c40 8601a9 870101 8801ff 89015d"
        "0000"
    ),
    log: &hex!("3080 800772c3a97665696c 8103010203 0000"),
    command: [&hex!("3080 800102 a180"), &hex!("0000 0000")],
    report: &hex!(
        "3080 8004deadbeef 810a6e6f72746820726f6f66 a280 0202fe00 020103 020201ff 0000"
        "a380 020107 0202012c 0203009c40 0000"
        "a480 80020801 81046553f100 8201c9 83013d 840203f5 8503009c40 8601a9 870101 8801ff 89015d"
        "0000 0000"
    ),
};

fn command(faults: [u16; 3]) -> Command {
    let report = Report {
        serial: hex!("deadbeef"),
        site: "north roof".try_into().unwrap(),
        axes: [-512, 3, 511],
        faults: faults.into(),
        latest: Some(READING),
    };
    Command { code: 2, argument: Argument::Store(report) }
}

/// Room for any command in any rules: CER takes the most.
const ROOM: usize = max_encoded_len::<asn1_core::Cer, Command>();

pub fn kind<T>(result: Result<T, Error>) -> Option<ErrorKind> {
    result.err().map(|error| error.kind())
}

/// Checks that `value` gives `bytes` in a buffer of just their length, and not in a shorter one.
#[track_caller]
fn writes<R: Rules>(value: &impl Asn1Encode, bytes: &[u8]) {
    let buffer = &mut [0x55; ROOM][..bytes.len()];
    assert_eq!(value.encode_to_slice::<R>(buffer), Ok(bytes.len()), "{}", R::NAME);
    assert_eq!(buffer, bytes, "{}", R::NAME);
    assert_eq!(kind(value.encode_to_slice::<R>(&mut buffer[1..])), Some(ErrorKind::BufferFull));
}

pub fn check<R: Rules>(known: &Bytes) {
    writes::<R>(&READING, known.reading);
    assert_eq!(Reading::decode::<R>(known.reading), Ok(READING));

    let bytes: Vec<u8, ROOM> =
        known.command[0].iter().chain(known.report).chain(known.command[1]).copied().collect();
    let sorted = command([7, 300, 40_000]);
    writes::<R>(&sorted, &bytes);
    assert_eq!(Command::decode::<R>(&bytes), Ok(sorted));
    if matches!(R::NAME, "DER" | "CER" | "COER") {
        writes::<R>(&command([40_000, 7, 300]), &bytes);
    }

    let log = Log { text: "réveil", dump: &[1, 2, 3] };
    writes::<R>(&log, known.log);
    match Log::decode::<R>(known.log) {
        refused if R::NAME == "UPER" => assert_eq!(kind(refused), Some(ErrorKind::CannotBorrow)),
        lent => assert_eq!(lent, Ok(log)),
    }

    let mut buffer = [0; 16];
    let len = [true; 3][..].encode_to_slice::<R>(&mut buffer).unwrap();
    assert_eq!(kind(Vec::<bool, 2>::decode::<R>(&buffer[..len])), Some(ErrorKind::CollectionFull));
    hprintln!("{}: the known bytes hold", R::NAME);
}
