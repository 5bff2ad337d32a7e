//! NGAP with asn1-codecs.

#[allow(warnings, clippy::all)]
mod schema {
    include!(concat!(env!("OUT_DIR"), "/schema.rs"));
}

schema_calls::asn1_codecs!(
    asn1_codecs::aper::AperCodec, from_slice_aper, aper_decode, new_aper, aper_encode;
    pdu: NGAP_PDU
);
