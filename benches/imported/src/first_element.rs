//! Takes the first information element out of a message whose elements are `Lazy`, as a receiver
//! does that looks only for the identifier of the UE.

use asn1_core::{Aper, Error};
use bumpalo::Bump;
use harness::observe;

use crate::root0::{Message, decode};

/// Defines `decode_first` for the procedures of which the corpus has messages.
macro_rules! procedures {
    ($($outcome:ident: $Procedures:ident { $($procedure:ident)* })*) => {
        /// # Errors
        ///
        /// If the message or that element does not decode.
        ///
        /// # Panics
        ///
        /// If the message is of another procedure.
        #[inline(never)]
        pub fn decode_first(bytes: &[u8], arena: &Bump) -> Result<(), Error> {
            match &decode(bytes, arena)? {
                $(Message::$outcome(outcome) => match &outcome.value {
                    $(descriptions::$Procedures::$procedure(message) => {
                        if let Some(element) = message.protocol_ies.first() {
                            observe(element.value.get_in::<Aper>(arena));
                        }
                        Ok(())
                    })*
                    _ => panic!("the procedure is not listed"),
                },)*
                _ => panic!("the kind of message is not listed"),
            }
        }
    };
}

#[cfg(feature = "ngap")]
use crate::schema::ngap_pdu_descriptions as descriptions;
#[cfg(feature = "s1ap")]
use crate::schema::s1ap_pdu_descriptions as descriptions;

#[cfg(feature = "ngap")]
procedures! {
    InitiatingMessage: NgapElementaryProceduresInitiatingMessage {
        AmfStatusIndication DownlinkNasTransport DownlinkRanStatusTransfer ErrorIndication
        HandoverCancel HandoverNotification HandoverPreparation HandoverResourceAllocation
        InitialUeMessage NgReset NgSetup Paging PathSwitchRequest PduSessionResourceModify
        PduSessionResourceRelease PduSessionResourceSetup RanConfigurationUpdate UeContextRelease
        UeContextReleaseRequest UeRadioCapabilityInfoIndication UplinkNasTransport
        UplinkRanStatusTransfer
    }
    SuccessfulOutcome: NgapElementaryProceduresSuccessfulOutcome {
        HandoverCancel HandoverPreparation HandoverResourceAllocation InitialContextSetup NgReset
        NgSetup PathSwitchRequest PduSessionResourceModify PduSessionResourceRelease
        PduSessionResourceSetup RanConfigurationUpdate UeContextRelease
    }
    UnsuccessfulOutcome: NgapElementaryProceduresUnsuccessfulOutcome {
        HandoverPreparation HandoverResourceAllocation InitialContextSetup PathSwitchRequest
    }
}

#[cfg(feature = "s1ap")]
procedures! {
    InitiatingMessage: S1apElementaryProceduresInitiatingMessage {
        DownlinkNasTransport InitialContextSetup InitialUeMessage S1Setup
        UeCapabilityInfoIndication UeContextRelease UeContextReleaseRequest UplinkNasTransport
    }
    SuccessfulOutcome: S1apElementaryProceduresSuccessfulOutcome {
        ERabRelease ERabSetup InitialContextSetup S1Setup UeContextRelease
    }
}
