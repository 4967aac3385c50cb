//! The way into the WebAssembly module. `web/site/wasm.js` is its other side.

use std::sync::LazyLock;

use super::request::Backend;
use crate::bot::settings::Settings;

/// A phone's browser ends a page that takes much more.
const MEMORY_MB: usize = 256;

// SAFETY: `web/site/wasm.js` supplies these, and `write_reply` only reads.
#[link(wasm_import_module = "page")]
unsafe extern "C" {
    safe fn seed() -> u64;
    /// Copies the request, whose length [`answer`] was given.
    fn read_request(to: *mut u8);
    safe fn write_reply(from: *const u8, length: usize);
}

static BACKEND: LazyLock<Backend> = LazyLock::new(|| {
    let mut settings = Settings::default();
    (settings.player.seed, settings.player.memory_mb) = (seed(), MEMORY_MB);
    Backend::new(settings, None).expect("the embedded book needs no file")
});

// SAFETY: no other symbol in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn answer(length: usize) {
    let mut request = vec![0; length];
    // SAFETY: the page writes exactly `length` bytes.
    unsafe { read_request(request.as_mut_ptr()) };
    let reply = BACKEND.answer(&request);
    write_reply(reply.as_ptr(), reply.len());
}
