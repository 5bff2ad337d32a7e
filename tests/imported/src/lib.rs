//! Imported types in each kind of memory. They must compile without `std` and without warnings.

#![no_std]
#![deny(warnings)]

pub mod owned {
    include!(concat!(env!("OUT_DIR"), "/owned.rs"));
}

pub mod arena {
    include!(concat!(env!("OUT_DIR"), "/arena.rs"));
}

pub mod in_place {
    include!(concat!(env!("OUT_DIR"), "/heapless.rs"));
}
