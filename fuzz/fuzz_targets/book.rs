#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| yukmok::fuzz::book(bytes));
