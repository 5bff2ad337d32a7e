//! The 5G core interface, in aligned PER.

corpus::set!(ngap, 65);
