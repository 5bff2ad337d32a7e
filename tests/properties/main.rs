//! What must hold of every value and every input, tried on seeded random ones in every rule.

mod buffers;
mod canonical;
mod damage;
mod deferred;
mod integers;
mod lazy;
mod random;
mod respelling;
mod round_trip;
mod samples;
mod sorting;
mod strategies;
mod torn;
mod twins;
