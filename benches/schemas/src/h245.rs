//! H.245, in aligned PER.

use std::hint::black_box;

use bench_cases::{Codec, Messages, Workload, observe};
use bench_harness::{Row, Table};
use bumpalo::Bump;

use crate::corpus::{by_type, codec, messages};

const TYPES: [&str; 2] = ["MultimediaSystemControlMessage", "OpenLogicalChannel"];

macro_rules! reused {
    ($module:ident) => {
        |messages: Messages| {
            let mut value = h245_owned::$module::decode(messages[0]).unwrap();
            for &bytes in messages {
                let mut again = Vec::new();
                h245_reused::$module(&mut value, bytes).unwrap();
                h245_owned::$module::encode(&value, &mut again).unwrap();
                assert_eq!(again, bytes);
            }
            Codec::decoding(messages, move |bytes| {
                observe(h245_reused::$module(&mut value, bytes));
                black_box(&value);
            })
        }
    };
}

macro_rules! arena {
    ($module:ident) => {
        |messages| {
            use h245_arena::$module::{decode, encode};
            let kept = &*Box::leak(Box::new(Bump::new()));
            let checked = Codec::new(messages, move |bytes| decode(bytes, kept), encode);
            let mut arena = Bump::new();
            let decoder = Codec::decoding(messages, move |bytes| {
                arena.reset();
                observe(decode(bytes, &arena));
            });
            Codec { encode: checked.encode, ..decoder }
        }
    };
}

fn rows(label: &str, workload: Workload) -> [Row; 3] {
    let rasn = workload.side("rasn", codec!(new, h245_rasn: control, channel));
    let row = |name, prepare| {
        Row::new(format!("{label}, {name}"), workload.side(name, prepare), vec![rasn])
    };
    [
        row("fresh", codec!(new, h245_owned: control, channel)),
        row("reused", |messages| by_type(messages, &[reused!(control), reused!(channel)])),
        row("arena", |messages| by_type(messages, &[arena!(control), arena!(channel)])),
    ]
}

pub fn table() -> Table {
    let one = || messages("h245", &TYPES, |name| name == "iii-netmeeting-tcs");
    let all = || messages("h245", &TYPES, |_| true);
    let [fresh, reused, arena] = rows("One message", Workload { name: "h245/one", messages: one });
    let mut table = vec![fresh.target(4.0, 3.0), reused.target(None, 5.0), arena.target(None, 5.0)];
    table.extend(rows("All messages", Workload { name: "h245/all", messages: all }));
    Table::new("h245", table)
}
