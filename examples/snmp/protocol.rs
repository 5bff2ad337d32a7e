//! The part of SNMPv2c (RFC 1901 and RFC 3416) that a walk needs.

use std::fmt;
use std::net::Ipv4Addr;

use asn1_core::{Asn1Decode, Asn1Encode, Oid};

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub struct Message {
    pub version: Version,
    pub community: Vec<u8>,
    pub pdu: Pdu,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
#[asn1(integer)]
pub enum Version {
    V2c = 1,
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub enum Pdu {
    #[asn1(implicit = 2)]
    Response { id: i32, error_status: u8, error_index: u32, bindings: Vec<Binding> },
    #[asn1(implicit = 5)]
    GetBulk { id: i32, non_repeaters: u32, max_repetitions: u32, bindings: Vec<Binding> },
}

#[derive(Debug, Asn1Encode, Asn1Decode)]
pub struct Binding {
    pub name: Oid,
    pub value: Value,
}

/// The RFC's nested untagged CHOICEs as one, which BER cannot tell apart.
#[derive(Debug, Asn1Encode, Asn1Decode)]
pub enum Value {
    Integer(i32),
    Octets(Vec<u8>),
    Oid(Oid),
    Unspecified,
    #[asn1(implicit = application(0))]
    IpAddress([u8; 4]),
    #[asn1(implicit = application(1))]
    Counter32(u32),
    #[asn1(implicit = application(2))]
    Gauge32(u32),
    #[asn1(implicit = application(3))]
    TimeTicks(u32),
    #[asn1(implicit = application(4))]
    Opaque(Vec<u8>),
    #[asn1(implicit = application(6))]
    Counter64(u64),
    #[asn1(implicit = 0)]
    NoSuchObject,
    #[asn1(implicit = 1)]
    NoSuchInstance,
    #[asn1(implicit = 2)]
    EndOfMibView,
}

/// Much as `snmpwalk -On -Ot` prints it. Only printable ASCII is shown as text.
impl fmt::Display for Binding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hex = |bytes: &[u8]| {
            bytes.chunks(1).map(|b| format!(" {:X}", base16ct::HexDisplay(b))).collect::<String>()
        };
        write!(f, ".{} = ", self.name)?;
        match &self.value {
            Value::Integer(number) => write!(f, "INTEGER: {number}"),
            Value::Octets(bytes) if bytes.is_empty() => write!(f, "\"\""),
            Value::Octets(bytes) if bytes.iter().all(|byte| (b' '..=b'~').contains(byte)) => {
                write!(f, "STRING: {:?}", String::from_utf8_lossy(bytes))
            }
            Value::Octets(bytes) => write!(f, "Hex-STRING:{}", hex(bytes)),
            Value::Oid(oid) => write!(f, "OID: .{oid}"),
            Value::IpAddress(octets) => write!(f, "IpAddress: {}", Ipv4Addr::from(*octets)),
            Value::Counter32(count) => write!(f, "Counter32: {count}"),
            Value::Gauge32(level) => write!(f, "Gauge32: {level}"),
            Value::TimeTicks(ticks) => write!(f, "{ticks}"),
            Value::Opaque(bytes) => write!(f, "OPAQUE:{}", hex(bytes)),
            Value::Counter64(count) => write!(f, "Counter64: {count}"),
            other => write!(f, "{other:?}"),
        }
    }
}
