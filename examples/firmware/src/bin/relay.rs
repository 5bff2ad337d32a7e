//! The least program that encodes and decodes a `Reading`, in the rules that the features choose.
//!
//! What it adds to the same program without a feature is the flash that the codec takes. It prints
//! the stack that it used.

#![no_std]
#![no_main]

use core::hint::black_box;

use cortex_m_semihosting::debug;
use firmware::{READING, Reading};

#[cfg(any(feature = "der", feature = "oer", feature = "uper"))]
#[inline(never)]
fn relay(reading: &Reading, buffer: &mut [u8]) -> bool {
    #[cfg(feature = "der")]
    use asn1_core::Der as Rules;
    #[cfg(feature = "oer")]
    use asn1_core::Oer as Rules;
    #[cfg(feature = "uper")]
    use asn1_core::Uper as Rules;
    use asn1_core::{Asn1Decode, Asn1Encode};
    #[cfg(feature = "compact")]
    type Chosen = asn1_core::Compact<Rules>;
    #[cfg(not(feature = "compact"))]
    type Chosen = Rules;

    // The optimiser sees neither the value nor the bytes, and must keep each error whole.
    let written = reading.encode_to_slice::<Chosen>(buffer);
    let Ok(len) = black_box(&written) else { return false };
    let Some(bytes) = black_box(buffer.get(..*len)) else { return false };
    black_box(&Reading::decode::<Chosen>(bytes)).is_ok()
}

#[cfg(not(any(feature = "der", feature = "oer", feature = "uper")))]
#[inline(never)]
fn relay(reading: &Reading, buffer: &mut [u8]) -> bool {
    black_box((reading, buffer));
    black_box(true)
}

/// Prints four digits without `core::fmt`, parts of which the codec would otherwise get for free.
fn print(number: usize) {
    let digit = |unit: usize| b'0' + (number / unit % 10) as u8;
    let text = [digit(1000), digit(100), digit(10), digit(1), b'\n', 0];
    // SAFETY: the text ends in a zero, as the call demands.
    unsafe { cortex_m_semihosting::syscall1(cortex_m_semihosting::nr::WRITE0, text.as_ptr() as _) };
}

#[cortex_m_rt::entry]
fn main() -> ! {
    const PAINT: u32 = 0x5a17_c0de;
    const WORDS: usize = 2048;
    let mut buffer = [0; 48];
    let top = cortex_m::register::msp::read() as *mut u32;
    // SAFETY: these words of RAM are below the stack pointer, and no interrupt is enabled.
    for depth in 1..=WORDS {
        unsafe { top.sub(depth).write_volatile(PAINT) };
    }
    let relayed = relay(black_box(&READING), black_box(&mut buffer));
    let mut depth = WORDS;
    while depth > 0 && unsafe { top.sub(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    print(4 * depth);
    debug::exit(if relayed { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    cortex_m::asm::udf()
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
