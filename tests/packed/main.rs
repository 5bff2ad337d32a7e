//! PER and OER against plain encoders that share nothing with the library.

mod borrowing;
mod canonical;
mod compare;
mod extensions;
mod fast_paths;
mod integers;
mod long;
mod model;
mod nesting;
mod peers;
mod plain_oer;
mod plain_per;
mod runs;
mod short;
mod strings;
