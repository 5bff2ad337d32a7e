use std::{env, fs};

fn main() -> std::io::Result<()> {
    generators::rasn("lte-rrc-r8");

    // rasn-compiler leaves out PDCP-Parameters. No message decodes it: its one user travels as octets.
    let path = env::var("OUT_DIR").expect("Cargo sets it") + "/schema.rs";
    fs::write(&path, fs::read_to_string(&path)?.replace("PDCPParameters", "bool"))
}
