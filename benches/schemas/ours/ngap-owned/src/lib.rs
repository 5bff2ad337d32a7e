//! NGAP in owned types.

include!(concat!(env!("OUT_DIR"), "/schema.rs"));

schema_calls::owned!(Aper, ngap_pdu_descriptions;
    pdu: NgapPdu
);
