//! The corpus's messages as workloads.

use std::path::Path;

use bench_cases::{Batch, Codec, Messages};

/// The messages of a set whose name `wanted` accepts. Each is led by one byte, the index of its type
/// in `types`, which [`by_type`] takes off again.
pub fn messages(set: &str, types: &[&str], wanted: fn(&str) -> bool) -> Vec<Vec<u8>> {
    let path = Path::new(env!("ASN1_CORPUS")).join(format!("messages/{set}.tsv"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    let message = |line: &str| {
        let [name, ty, _, hex, _] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{}: a row does not have five columns", path.display());
        };
        let index = types.iter().position(|known| *known == ty);
        let index = index.unwrap_or_else(|| panic!("{name}: no codec for {ty}"));
        wanted(name).then(|| [vec![index as u8], hex::decode(hex).unwrap()].concat())
    };
    text.lines().skip(1).filter_map(message).collect()
}

/// One rotation through messages of several types, each handled by the codec of its type.
pub fn by_type(messages: Messages, codecs: &[fn(Messages) -> Codec]) -> Codec {
    let mut groups = vec![Vec::new(); codecs.len()];
    let mut places = Vec::new();
    for message in messages {
        let group = usize::from(message[0]);
        places.push((group, groups[group].len()));
        groups[group].push(&message[1..]);
    }
    let (mut encoders, mut decoders) = (Vec::new(), Vec::new());
    for (group, prepare) in groups.into_iter().zip(codecs) {
        let codec = (!group.is_empty()).then(|| prepare(group.leak()));
        let (encode, decode) = codec.map(|codec| (codec.encode, codec.decode)).unzip();
        encoders.push(encode.flatten());
        decoders.push(decode);
    }
    let encodes = encoders.iter().any(Option::is_some);
    let rotate = |mut batches: Vec<Option<Batch>>| -> Batch {
        let places = places.clone();
        Box::new(move |range| {
            for &(group, index) in &places[range] {
                batches[group].as_mut().expect("the type has messages")(index..index + 1);
            }
        })
    };
    Codec { encode: encodes.then(|| rotate(encoders)), decode: rotate(decoders) }
}

/// Prepares a library: `$how` is the constructor of [`Codec`] that fits its calls.
macro_rules! codec {
    ($how:ident, $library:ident: $($module:ident),*) => {
        |messages| $crate::corpus::by_type(messages, &[$(|messages| {
            bench_cases::Codec::$how(messages, $library::$module::decode, $library::$module::encode)
        }),*])
    };
}
pub(crate) use codec;
