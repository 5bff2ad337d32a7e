//! The OSI applications. They have no messages, and must compile without a warning.

macro_rules! sets {
    ($($set:ident)*) => {
        $(pub mod $set {
            include!(corpus::built!($set, "owned.rs"));
        })*
    };
}

sets!(ftam x400_p1 x400_p2 x500);
