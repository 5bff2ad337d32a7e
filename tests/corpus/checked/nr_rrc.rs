//! The largest set. It has no messages, and must compile without a warning.

include!(corpus::built!(nr_rrc, "owned.rs"));
