//! The calls of the library, and what it promises of errors, limits and kept bytes.

mod calls;
mod canonical;
mod contents;
mod defaults;
mod edges;
mod errors;
mod expansion;
mod expect;
mod extensions;
mod growing;
mod kept;
mod lenient;
mod limits;
mod long_tables;
mod misplaced;
mod nested_defaults;
mod open;
mod reals;
mod rest;
mod senders;
mod sets;
mod stack;
mod storage;
mod tagging;
mod trio;
mod vocabulary;
