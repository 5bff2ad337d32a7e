//! The 5G core interface, in aligned PER.

corpus::set!(ngap, 65);

mod setup {
    use asn1_core::{Aper, Asn1Encode, BitString, InformationElements};

    use super::ngap::ngap_common_data_types::Criticality::{Ignore, Reject};
    use super::ngap::ngap_constants::*;
    use super::ngap::ngap_ies::*;
    use super::ngap::ngap_pdu_contents::{NgSetupRequest, NgSetupRequestIes};
    use super::ngap::ngap_pdu_descriptions::{
        NgapElementaryProceduresInitiatingMessage as Procedure, NgapPdu,
    };

    fn request() -> NgapPdu {
        let plmn = PlmnIdentity([0x02, 0xf8, 0x39]);
        let id = GnbId::GnbId(BitString::from_number(1, 22).unwrap());
        let gnb = GlobalGnbId::new(plmn.clone(), id);
        let slices = vec![SliceSupportItem::new(SNssai::new(Sst([1])))];
        let plmns = vec![BroadcastPlmnItem::new(plmn, slices.into())];
        let areas = vec![SupportedTaItem::new(Tac([0, 0, 1]), plmns.into())];
        let request = NgSetupRequest::new(vec![
            NgSetupRequestIes::GlobalRanNodeId(GlobalRanNodeId::GlobalGnbId(gnb)).into(),
            NgSetupRequestIes::RanNodeName(RanNodeName("Ada".into())).into(),
            NgSetupRequestIes::SupportedTaList(areas.into()).into(),
            NgSetupRequestIes::DefaultPagingDrx(PagingDrx::V128).into(),
        ]);
        NgapPdu::InitiatingMessage(Procedure::NgSetup(request).into())
    }

    /// The bytes are pycrate's.
    #[test]
    fn a_request_is_built_without_writing_a_criticality() {
        let expected = corpus::unhex(
            "0015002e000004001b00080002f83900000004005240050100416461006600
             0d00000000010002f839000000080015400140",
        );
        assert_eq!(request().encode::<Aper>().unwrap(), expected);
    }

    #[test]
    fn a_request_says_which_mandatory_elements_it_lacks() {
        assert!(NgSetupRequest::new(Vec::new()).protocol_ies.missing().eq([
            (ID_GLOBAL_RAN_NODE_ID, Reject),
            (ID_SUPPORTED_TA_LIST, Reject),
            (ID_DEFAULT_PAGING_DRX, Ignore),
        ]));
    }
}
