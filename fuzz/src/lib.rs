//! What each fuzz target holds its input to, and the seeds that it starts from.

pub mod blob;
pub mod decoders;
pub mod framer;
pub mod interpreter;
pub mod notation;
pub mod pkix;
pub mod schema;

// The types and helpers of the property tests, of which the targets use a part.
#[allow(dead_code)]
#[path = "../../tests/properties/deferred.rs"]
mod deferred;
#[allow(dead_code)]
#[path = "../../tests/properties/random.rs"]
mod random;
#[allow(unused_imports, unused_macros)]
#[path = "../../tests/properties/samples.rs"]
mod samples;
#[path = "../../tests/stream/source.rs"]
mod source;
#[path = "../../tests/stream/ways.rs"]
mod ways;
