//! Which derive a description comes from. Each must work without the other, so each has its own.
//!
//! The compiler prints both sides alike, since each is defined in a block without a name. A mistake
//! that both derives find then gives the same message twice, and the compiler shows it once.

pub trait Side {
    const DECODING: bool;
}

pub type Encoding = <() as Sides<false>>::Side;

pub type Decoding = <() as Sides<true>>::Side;

/// Names a side. The header of an impl in another crate must reach it through a type of that
/// crate, or the compiler takes the two sides for possibly the same.
pub trait Sides<const DECODING: bool> {
    type Side;
}

macro_rules! side {
    ($decoding:literal) => {
        const _: () = {
            pub struct Direction;

            impl<T: ?Sized> Sides<$decoding> for T {
                type Side = Direction;
            }

            impl Side for Direction {
                const DECODING: bool = $decoding;
            }
        };
    };
}

side!(false);
side!(true);

/// Stands for both sides in a check, and is printed as they are.
pub type Both = <() as Pair>::Both;

pub trait Pair {
    type Both;
}

const _: () = {
    pub struct Direction;

    impl Pair for () {
        type Both = Direction;
    }
};
