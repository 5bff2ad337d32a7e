//! The sets of vehicles, in unaligned PER and OER, and the examples of X.691.

corpus::set!(ieee1609dot2, 7);
corpus::set!(its, 4);
corpus::set!(x691_a1, 5);
corpus::set!(x691_a2, 2);
corpus::set!(x691_a3, 2);
corpus::set!(x691_a4, 2);
