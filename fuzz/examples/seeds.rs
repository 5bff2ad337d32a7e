//! Writes the seeds of each target to its folder under `corpus`.

use std::path::Path;
use std::{fs, io};

use asn1_core::{Aper, Ber, Cer, Coer, Der, Jer, Oer, Uper};
use asn1_core_fuzz::{blob, decoders, framer, interpreter, pkix, schema};

fn main() -> io::Result<()> {
    for (target, seeds) in [
        ("ber", decoders::seeds::<Ber>()),
        ("der", decoders::seeds::<Der>()),
        ("cer", decoders::seeds::<Cer>()),
        ("aper", decoders::seeds::<Aper>()),
        ("uper", decoders::seeds::<Uper>()),
        ("oer", decoders::seeds::<Oer>()),
        ("coer", decoders::seeds::<Coer>()),
        ("jer", decoders::seeds::<Jer>()),
        ("framer", framer::seeds()),
        ("interpreter", interpreter::seeds()),
        ("blob", blob::seeds()),
        ("pkix", pkix::seeds()),
        ("schema", schema::seeds()),
    ] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
        fs::create_dir_all(&folder)?;
        for (index, seed) in seeds.iter().enumerate() {
            fs::write(folder.join(format!("seed-{index}")), seed)?;
        }
        println!("{target}: {} seeds", seeds.len());
    }
    Ok(())
}
