//! Sets as their makers publish them. They have no messages, and must compile without a warning.

pub mod cdr {
    include!(corpus::built!(published, "cdr.rs"));
}

pub mod its_r2 {
    include!(corpus::built!(published, "its_r2.rs"));
}

pub mod tap3 {
    include!(corpus::built!(published, "tap3.rs"));
}
