//! Messages over streams. The tests with real peers need Debian's `ldap-utils`, `snmp` and `snmpd`:
//! `cargo test --test stream -- --ignored`.

mod blocking;
mod codec;
mod each;
mod files;
mod framer;
mod ldap;
mod lists;
mod peer;
mod pieces;
mod records;
mod snmp;
mod source;
mod ways;
