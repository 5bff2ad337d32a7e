//! The H.323 family, in aligned PER.

corpus::set!(h225, 4);
corpus::set!(h245, 7);
