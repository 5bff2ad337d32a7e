//! Connections: one task each, and a `Framed` that turns its socket into messages.

use std::io;

use asn1_core::Ber;
use asn1_core::stream::Framing;
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::codec::Framed;

use super::directory;
use super::protocol::{Authentication, Bind, Code, Message, Request, Response};

const FRAMING: Framing<Ber> = Framing::new().max_len(64 * 1024);

/// Serves every client of `listener`, until it fails.
pub async fn serve(listener: TcpListener) -> io::Result<()> {
    loop {
        let (socket, peer) = listener.accept().await?;
        tokio::spawn(async move {
            if let Err(error) = converse(socket).await {
                eprintln!("{peer}: {error}");
            }
        });
    }
}

async fn converse(socket: TcpStream) -> io::Result<()> {
    let mut link = Framed::new(socket, FRAMING.codec::<Message<Request>>());
    while let Some(frame) = link.next().await {
        // The codec could go on after a frame that does not decode, but RFC 4511 4.1.1 forbids it.
        let Message { id, operation, controls } = frame??;
        let critical = controls.iter().flatten().any(|control| control.critical);
        let refusal = Code::UnavailableCriticalExtension;
        let reply = |operation| Message { id, operation, controls: None };
        let last = match operation {
            Request::Bind(_) if critical => Response::Bind(refusal.into()),
            Request::Bind(bind) => Response::Bind(authenticate(&bind).into()),
            Request::Search(_) if critical => Response::SearchDone(refusal.into()),
            Request::Search(search) => {
                let (entries, code) = directory::search(&search);
                for entry in entries {
                    link.feed(reply(Response::Entry(entry))).await?;
                }
                Response::SearchDone(code.into())
            }
            Request::Abandon(_) => continue,
            Request::Unbind => break,
            Request::Other(_) => return Err(io::Error::other("the operation is not supported")),
        };
        link.send(reply(last)).await?;
    }
    Ok(())
}

/// Anyone may search. The one account is there to show a bind that can fail.
fn authenticate(bind: &Bind) -> Code {
    match &bind.authentication {
        _ if bind.version != 3 => Code::ProtocolError,
        Authentication::Simple(password) => match (&*bind.name.0, &password[..]) {
            ("", b"") | ("cn=reader,dc=example", b"example") => Code::Success,
            _ => Code::InvalidCredentials,
        },
        Authentication::Other(_) => Code::AuthMethodNotSupported,
    }
}
