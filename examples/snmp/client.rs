//! Walking a subtree with GetBulk. UDP keeps messages apart, so nothing needs framing.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::{Duration, Instant};

use asn1_core::{Asn1Decode, Asn1Encode, Ber, Oid};

use super::protocol::{Binding, Message, Pdu, Value, Version};

const TRIES: u32 = 3;
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Client {
    socket: UdpSocket,
    community: Vec<u8>,
    last_id: i32,
}

impl Client {
    pub fn new(agent: SocketAddr, community: &str) -> io::Result<Self> {
        let local: IpAddr = match agent.ip() {
            IpAddr::V4(ip) if ip.is_loopback() => Ipv4Addr::LOCALHOST.into(),
            IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
            IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let socket = UdpSocket::bind((local, 0))?;
        socket.connect(agent)?;
        socket.set_read_timeout(Some(PATIENCE))?;
        Ok(Self { socket, community: community.into(), last_id: 0 })
    }

    /// Gives `visit` each variable under `root`, in order.
    pub fn walk(
        &mut self,
        root: &Oid,
        mut visit: impl FnMut(Binding) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut last = root.clone();
        loop {
            for binding in self.after(&last)? {
                if matches!(binding.value, Value::EndOfMibView) || !binding.name.starts_with(root) {
                    return Ok(());
                }
                if binding.name <= last {
                    return Err(io::Error::other(format!("the agent went back after {last}")));
                }
                last = binding.name.clone();
                visit(binding)?;
            }
        }
    }

    /// One or more of the variables that follow `name`.
    fn after(&mut self, name: &Oid) -> io::Result<Vec<Binding>> {
        self.last_id = self.last_id.wrapping_add(1);
        let bindings = vec![Binding { name: name.clone(), value: Value::Unspecified }];
        let pdu =
            Pdu::GetBulk { id: self.last_id, non_repeaters: 0, max_repetitions: 10, bindings };
        let request = Message { version: Version::V2c, community: self.community.clone(), pdu };
        let request = request.encode::<Ber>()?;
        for _ in 0..TRIES {
            self.socket.send(&request)?;
            if let Some(bindings) = self.answer()? {
                return Ok(bindings);
            }
        }
        Err(io::Error::new(ErrorKind::TimedOut, "the agent does not answer this community"))
    }

    /// The answer to the last request, if it comes in time.
    fn answer(&self) -> io::Result<Option<Vec<Binding>>> {
        let mut datagram = vec![0; 65_535];
        let asked = Instant::now();
        while asked.elapsed() < PATIENCE {
            let len = match self.socket.recv(&mut datagram) {
                Err(e) if matches!(e.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => break,
                received => received?,
            };
            if let Pdu::Response { id, error_status, bindings, .. } =
                Message::decode::<Ber>(&datagram[..len])?.pdu
                && id == self.last_id
            {
                return match (error_status, bindings.len()) {
                    (0, 0) => Err(io::Error::other("the agent's answer is empty")),
                    (0, _) => Ok(Some(bindings)),
                    _ => Err(io::Error::other(format!("the agent reports error {error_status}"))),
                };
            }
        }
        Ok(None)
    }
}
