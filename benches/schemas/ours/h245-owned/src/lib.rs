//! H.245 in owned types.

include!(concat!(env!("OUT_DIR"), "/schema.rs"));

schema_calls::owned!(Aper, multimedia_system_control;
    control: MultimediaSystemControlMessage, channel: OpenLogicalChannel
);
