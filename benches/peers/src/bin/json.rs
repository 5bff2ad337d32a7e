//! serde_json, on structs whose JSON is also their JER.

use std::iter::repeat_with;

use fastrand::Rng;
use harness::{Codec, Messages, Worker};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// With much fewer, the processor learns the branches of each message.
const ROTATION: usize = 16_384;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum State {
    Idle,
    Measuring,
    LowBattery,
    Offline,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Reading {
    sensor_id: u32,
    taken_at: u64,
    site_name: String,
    temperature: i16,
    calibrated: bool,
    state: State,
    #[serde(skip_serializing_if = "Option::is_none")]
    remark: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Uplink {
    Channel(u8),
    Gateway(String),
}

#[derive(Serialize, Deserialize)]
struct Station {
    number: u16,
    uplink: Uplink,
    readings: Vec<Reading>,
}

#[derive(Serialize, Deserialize)]
struct Network {
    operator: String,
    stations: Vec<Station>,
}

fn text(rng: &mut Rng, most: usize) -> String {
    let len = rng.usize(4..=most);
    repeat_with(|| rng.alphanumeric()).take(len).collect()
}

fn reading(rng: &mut Rng) -> Reading {
    let states = [State::Idle, State::Measuring, State::LowBattery, State::Offline];
    Reading {
        sensor_id: rng.u32(..) >> rng.u32(..24),
        taken_at: rng.u64(1_600_000_000_000..1_900_000_000_000),
        site_name: text(rng, 24),
        temperature: rng.i16(-400..=850),
        calibrated: rng.bool(),
        state: rng.choice(states).expect("there are four"),
        remark: rng.bool().then(|| text(rng, 40)),
    }
}

fn station(rng: &mut Rng) -> Station {
    let uplink =
        if rng.bool() { Uplink::Channel(rng.u8(..)) } else { Uplink::Gateway(text(rng, 16)) };
    let readings = (0..rng.usize(2..=7)).map(|_| reading(rng)).collect();
    Station { number: rng.u16(..), uplink, readings }
}

fn network(rng: &mut Rng) -> Network {
    let stations = (0..rng.usize(2..=6)).map(|_| station(rng)).collect();
    Network { operator: text(rng, 24), stations }
}

fn messages<T: Serialize>(count: usize, make: fn(&mut Rng) -> T) -> Vec<Vec<u8>> {
    let mut rng = Rng::with_seed(1);
    repeat_with(|| serde_json::to_vec(&make(&mut rng)).unwrap()).take(count).collect()
}

fn from_bytes<T: Serialize + DeserializeOwned + 'static>(messages: Messages) -> Codec {
    Codec::new(messages, serde_json::from_slice::<T>, |value, out| {
        serde_json::to_writer(out, value)
    })
}

/// Checking all the UTF-8 first can be quicker than checking each string.
fn from_text<T: Serialize + DeserializeOwned + 'static>(messages: Messages) -> Codec {
    let decode = |bytes| serde_json::from_str::<T>(str::from_utf8(bytes).unwrap());
    Codec::new(messages, decode, |value, out| serde_json::to_writer(out, value))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut worker = Worker::default();
    worker.workload("jer/flat", || messages(ROTATION, reading));
    worker.side("jer/flat", "serde_json", from_bytes::<Reading>);
    worker.side("jer/flat", "serde_json-str", from_text::<Reading>);
    // A network has 18 readings on average.
    worker.workload("jer/nested", || messages(ROTATION / 8, network));
    worker.side("jer/nested", "serde_json", from_bytes::<Network>);
    worker.side("jer/nested", "serde_json-str", from_text::<Network>);
    worker.serve()
}
