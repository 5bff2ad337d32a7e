//! Two peers speak version 2 of a protocol through a relay that knows only version 1.
//!
//! The relay decodes each message, counts a hop, and encodes it again. What it does not know, it
//! keeps in the field and the variants marked `unknown`.

use asn1_core::{Aper, Asn1Decode, Asn1Encode, Ber, Error, Oer, Rules, Uper};

mod v1 {
    use asn1_core::{Asn1Decode, Asn1Encode, UnknownAdditions, UnknownAlternative, UnknownItem};

    #[derive(Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    pub struct Message {
        pub hops: u8,
        pub priority: Priority,
        pub command: Command,
        #[asn1(unknown)]
        pub rest: UnknownAdditions,
    }

    #[derive(Asn1Encode, Asn1Decode)]
    #[asn1(extensible)]
    pub enum Priority {
        Low,
        High,
        #[asn1(unknown)]
        Newer(UnknownItem),
    }

    #[derive(Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    pub enum Command {
        Stop,
        Move(i16),
        #[asn1(unknown)]
        Newer(UnknownAlternative),
    }
}

/// Adds a field, an item and an alternative.
mod v2 {
    use asn1_core::{Asn1Decode, Asn1Encode};

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    pub struct Message {
        pub hops: u8,
        pub priority: Priority,
        pub command: Command,
        #[asn1(extension)]
        pub deadline: Option<u16>,
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(extensible)]
    pub enum Priority {
        Low,
        High,
        #[asn1(extension)]
        Urgent,
    }

    #[derive(Debug, PartialEq, Asn1Encode, Asn1Decode)]
    #[asn1(automatic_tags, extensible)]
    pub enum Command {
        Stop,
        Move(i16),
        #[asn1(extension)]
        Say(String),
    }
}

fn relay<R: Rules>(bytes: &[u8]) -> Result<Vec<u8>, Error> {
    let mut message = v1::Message::decode::<R>(bytes)?;
    message.hops = message.hops.saturating_add(1);
    message.encode::<R>()
}

fn send<R: Rules>(message: &v2::Message) -> Result<(), Error> {
    let relayed = relay::<R>(&message.encode::<R>()?)?;
    let hex = base16ct::lower::encode_string(&relayed);
    println!("{:4} {hex}\n     {:?}", R::NAME, v2::Message::decode::<R>(&relayed)?);
    Ok(())
}

fn main() -> Result<(), Error> {
    let message = v2::Message {
        hops: 0,
        priority: v2::Priority::Urgent,
        command: v2::Command::Say("hi".into()),
        deadline: Some(500),
    };
    println!("Sent {message:?}\n\nAfter the relay:");
    send::<Ber>(&message)?;
    send::<Oer>(&message)?;
    send::<Aper>(&message)?;
    send::<Uper>(&message)
}
