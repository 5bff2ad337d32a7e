//! LTE RRC with asn1-codecs.

#[allow(warnings, clippy::all)]
mod schema {
    include!(concat!(env!("OUT_DIR"), "/schema.rs"));
}

schema_calls::asn1_codecs!(
    asn1_codecs::uper::UperCodec, from_slice_uper, uper_decode, new_uper, uper_encode;
    pcch: PCCH_Message, bcch_bch: BCCH_BCH_Message, bcch_dl_sch: BCCH_DL_SCH_Message,
    dl_dcch: DL_DCCH_Message, ul_dcch: UL_DCCH_Message
);
