//! LTE RRC in owned types.

include!(concat!(env!("OUT_DIR"), "/schema.rs"));

schema_calls::owned!(Uper, eutra_rrc_definitions;
    pcch: PcchMessage, bcch_bch: BcchBchMessage, bcch_dl_sch: BcchDlSchMessage,
    dl_dcch: DlDcchMessage, ul_dcch: UlDcchMessage
);
