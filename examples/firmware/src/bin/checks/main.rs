//! Runs the codecs on a Cortex-M3 that has no heap, and reports through semihosting.

#![no_std]
#![no_main]

mod known;
mod lengths;
mod nesting;

use asn1_core::{Aper, Ber, Cer, Coer, Der, Oer, Uper};
use cortex_m_semihosting::{debug, hprintln};

#[cortex_m_rt::entry]
fn main() -> ! {
    known::check::<Uper>(&known::UPER);
    known::check::<Aper>(&known::APER);
    known::check::<Oer>(&known::OER);
    known::check::<Coer>(&known::OER);
    known::check::<Der>(&known::DER);
    known::check::<Ber>(&known::DER);
    known::check::<Cer>(&known::CER);
    lengths::check();
    nesting::check();
    hprintln!("all checks hold");
    exit(debug::EXIT_SUCCESS)
}

fn exit(status: debug::ExitStatus) -> ! {
    debug::exit(status);
    cortex_m::asm::udf()
}

#[panic_handler]
fn fail(panic: &core::panic::PanicInfo<'_>) -> ! {
    hprintln!("{}", panic);
    exit(debug::EXIT_FAILURE)
}
