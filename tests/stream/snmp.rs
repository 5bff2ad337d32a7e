//! The client of `examples/snmp` against Net-SNMP's `snmpd`, compared with its `snmpwalk`.

#[path = "../../examples/snmp/client.rs"]
mod client;
#[path = "../../examples/snmp/protocol.rs"]
mod protocol;

use std::fs;
use std::net::{SocketAddr, UdpSocket};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// Variables that never change, at the edges of their encodings.
const FIXED: &str = "1.3.6.1.4.1.8072.9999";

fn configuration() -> String {
    let long = format!("octet_str {}", "x".repeat(300));
    let values = [
        "integer 0",
        "integer 128",
        "integer -129",
        "integer 2147483647",
        "integer -2147483648",
        "uinteger 4294967295",
        "counter 2147483648",
        "octet_str \"\"",
        "octet_str \"two words\"",
        "octet_str 0x01ff80",
        &long,
        "object_id .1.3.6.1.4.1.4294967295.0",
    ];
    let lines =
        values.iter().zip(120..).map(|(value, arc)| format!("override .{FIXED}.{arc}.0 {value}\n"));
    format!("rocommunity walker 127.0.0.1\n{}", lines.collect::<String>())
}

/// An agent of the test's own, which is stopped when dropped.
struct Agent {
    process: Child,
    address: SocketAddr,
    folder: PathBuf,
}

impl Agent {
    fn start() -> Self {
        let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let folder =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("snmp-{}", address.port()));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("agent.conf"), configuration()).unwrap();
        // Only these modules, so that it opens no other port.
        let modules = "vacm_conf,override,system_mib,sysORTable,snmp_mib,ifTable,ifXTable,ip";
        let process = Command::new("/usr/sbin/snmpd")
            .args(["-f", "-r", "-C", "-c", "agent.conf", "-Lf", "log", "-I", modules])
            .arg(format!("udp:{address}"))
            .current_dir(&folder)
            .env("MIBS", "")
            .env("SNMP_PERSISTENT_DIR", &folder)
            .stdin(Stdio::null())
            .spawn()
            .expect("snmpd is installed");
        let mut agent = Self { process, address, folder };
        for _ in 0..400 {
            let log = fs::read_to_string(agent.folder.join("log")).unwrap_or_default();
            assert!(agent.process.try_wait().unwrap().is_none(), "snmpd ended: {log}");
            // It logs its version once it has the port.
            if log.contains("NET-SNMP version") {
                return agent;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("snmpd did not start in 20 seconds");
    }

    /// The lines of the example's walk, and those of `snmpwalk`.
    fn walks(&self, root: &str) -> (Vec<String>, Vec<String>) {
        let mut ours = Vec::new();
        let mut client = client::Client::new(self.address, "walker").unwrap();
        let visit = |binding: protocol::Binding| {
            ours.push(binding.to_string());
            Ok(())
        };
        client.walk(&root.parse().unwrap(), visit).unwrap();

        let (folder, agent) = (self.folder.to_str().unwrap(), format!("udp:{}", self.address));
        let environment = [("MIBS", ""), ("SNMP_PERSISTENT_DIR", folder), ("SNMPCONFPATH", folder)];
        let arguments = ["-v2c", "-c", "walker", "-On", "-Ot", &agent, root];
        let (status, text) = crate::peer::run("snmpwalk", &environment, &arguments);
        assert_eq!(status, 0);
        let lines = text.lines().filter(|line| line.starts_with('.') && !line.contains("No more"));
        (ours, lines.map(|line| line.trim_end().into()).collect())
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
        _ = fs::remove_dir_all(&self.folder);
    }
}

#[test]
#[ignore = "needs snmpd and snmpwalk"]
fn a_walk_gives_the_values_that_snmpwalk_gives() {
    let (ours, theirs) = Agent::start().walks(FIXED);
    assert_eq!(ours, theirs);
    assert_eq!(ours.len(), 12);
}

#[test]
#[ignore = "needs snmpd and snmpwalk"]
fn a_walk_of_the_whole_agent_gives_the_lines_of_snmpwalk_but_for_running_counts() {
    let steady = |lines: Vec<String>| -> Vec<String> {
        let masked = lines.iter().map(|line| {
            let value = line.split_once(" = ").unwrap().1;
            let runs = value.starts_with("Counter") || value.parse::<u32>().is_ok();
            if runs { line.trim_end_matches(|c: char| c.is_ascii_digit()) } else { line }
        });
        masked.map(String::from).collect()
    };
    let (ours, theirs) = Agent::start().walks("1.3");
    assert!(ours.len() > 50, "{ours:?}");
    assert_eq!(steady(ours), steady(theirs));
}
