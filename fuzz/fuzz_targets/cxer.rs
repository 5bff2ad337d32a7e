#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| asn1_core_fuzz::decoders::check::<asn1_core::Cxer>(data));
