//! LTE RRC with rasn.

#[allow(warnings, clippy::all)]
mod schema {
    include!(concat!(env!("OUT_DIR"), "/schema.rs"));
}

schema_calls::rasn!(uper, eutra_rrc_definitions;
    pcch: PCCHMessage, bcch_bch: BCCHBCHMessage, bcch_dl_sch: BCCHDLSCHMessage,
    dl_dcch: DLDCCHMessage, ul_dcch: ULDCCHMessage
);
