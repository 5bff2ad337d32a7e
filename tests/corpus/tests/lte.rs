//! LTE, in both kinds of PER.

corpus::set!(lte_rrc_r8, 7);
corpus::set!(s1ap, 34);
