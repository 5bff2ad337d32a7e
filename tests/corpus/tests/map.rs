//! MAP over TCAP, as published: every layer is reached by `match`. The bytes are pycrate's.

use asn1_core::{Asn1Decode, Asn1Encode, Ber, Der, oid};
use corpus::unhex;

pub mod set {
    include!(corpus::built!(published, "tcap_map.rs"));
}

use set::dialogue_pdus::DialoguePdu;
use set::pycrate_tcap_map_dialogue::{TcapDialogueEncoding, TcapDialogueExternalEncoding};
use set::tcap_map_messages::{
    ComponentSupportedMapOperations as Component, ErrorsSupportedMapOperations as Fault,
    RosSupportedMapOperations as Ros, SupportedMapOperationsArgumentType as Argument,
    SupportedMapOperationsResultType as Answer, TcapMapMessage,
};

fn message(hex: &str) -> TcapMapMessage {
    let message = TcapMapMessage::decode::<Ber>(&unhex(hex)).unwrap();
    assert_eq!(message.encode::<Der>().unwrap(), unhex(hex));
    message
}

#[test]
fn a_begin_gives_its_dialogue_and_its_argument() {
    let TcapMapMessage::Begin(begin) = message(
        "6237 480101 6b1a2818 060700118605010101 a00d600ba109060704000001001403
         6c16a114 020101 02012d 300c80039121438101ff82029165",
    ) else {
        panic!("no Begin");
    };
    match begin.dialogue_portion.unwrap().0.encoding {
        TcapDialogueExternalEncoding::SingleAsn1Type(TcapDialogueEncoding::DialogueAsId(
            DialoguePdu::DialogueRequest(request),
        )) => assert_eq!(request.application_context_name, oid!("0.4.0.0.1.0.20.3")),
        other => panic!("{other:?}"),
    }
    let components = begin.components.unwrap();
    let [Component::BasicRos(Ros::Invoke(invoke))] = &components[..] else {
        panic!("{components:?}");
    };
    match &invoke.argument {
        Some(Argument::SendRoutingInfoForSm(it)) => assert_eq!(it.msisdn.0.0, [0x91, 0x21, 0x43]),
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_end_gives_its_result_and_its_error() {
    let TcapMapMessage::End(end) = message(
        "6429 490101 6c24 a215 020101 3010 02012d 300b0403000121a00481029187
         a30b 020102 020106 3003020105",
    ) else {
        panic!("no End");
    };
    let components = end.components.unwrap();
    let [
        Component::BasicRos(Ros::ReturnResult(result)),
        Component::BasicRos(Ros::ReturnError(error)),
    ] = &components[..]
    else {
        panic!("{components:?}");
    };
    match &result.result.as_ref().unwrap().result {
        Answer::SendRoutingInfoForSm(it) => assert_eq!(it.imsi.0.0, [0x00, 0x01, 0x21]),
        other => panic!("{other:?}"),
    }
    match &error.parameter {
        Some(Fault::AbsentSubscriberSm(it)) => {
            assert_eq!(it.absent_subscriber_diagnostic_sm, Some(5.into()));
        }
        other => panic!("{other:?}"),
    }
}
