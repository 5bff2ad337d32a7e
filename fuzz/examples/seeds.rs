//! Writes the seeds of each target to its folder under `corpus`.

use std::path::Path;
use std::{fs, io};

use asn1_core::{Aper, Ber, Caper, Cer, Coer, Cuper, Cxer, Der, Jer, Oer, Uper, Xer};
use asn1_core_fuzz::{blob, decoders, framer, interpreter, notation, pkix, schema};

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
        ("xer", decoders::seeds::<Xer>()),
        ("cxer", decoders::seeds::<Cxer>()),
        // Those of basic PER add unsorted sets, and bytes that were kept from PER.
        ("caper", [decoders::seeds::<Caper>(), decoders::seeds::<Aper>()].concat()),
        ("cuper", [decoders::seeds::<Cuper>(), decoders::seeds::<Uper>()].concat()),
        ("notation", notation::seeds()),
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
