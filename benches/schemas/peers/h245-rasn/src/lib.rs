//! H.245 with rasn.

#[allow(warnings, clippy::all)]
mod schema {
    include!(concat!(env!("OUT_DIR"), "/schema.rs"));
}

schema_calls::rasn!(aper, multimedia_system_control;
    control: MultimediaSystemControlMessage, channel: OpenLogicalChannel
);
