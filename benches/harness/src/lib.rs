//! What the driver and the programs that it times have in common. Nothing here depends on asn1-core.

mod codec;
pub mod protocol;
mod worker;

pub use codec::{Batch, Codec, Hosts, Messages, observe};
pub use worker::Worker;
