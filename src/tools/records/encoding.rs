//! From a file's bytes to its text, whatever program saved it.

use anyhow::{Result, bail};
use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const ARCHIVES: [(&[u8], &str); 5] = [
    (b"\xfd7zXZ", "xz -dc"),
    (b"\x1f\x8b", "gzip -dc"),
    (b"BZh", "bzip2 -dc"),
    (b"\x28\xb5\x2f\xfd", "zstd -dc"),
    (b"PK\x03\x04", "unzip -p"),
];

/// The text, with `\n` for every line end and without byte-order marks.
pub fn decode(bytes: &[u8]) -> Result<String> {
    if let Some((_, unpack)) = ARCHIVES.iter().find(|(magic, _)| bytes.starts_with(magic)) {
        bail!("byte 1: the file is compressed; use `{unpack} FILE | yukmok analyze -`");
    }
    let (text, ..) = guess(bytes).decode(bytes);
    if let Some(at) = text.find('\0') {
        let line = text[..at].matches('\n').count() + 1;
        bail!("line {line}: the file holds a zero byte, so it is not text");
    }
    // DOS editors end a file with Ctrl-Z, and files joined by `cat` keep their marks.
    let text = text.trim_end_matches('\x1a').replace('\u{feff}', "");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The encoding of `bytes`, should they have no byte-order mark.
fn guess(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [1..=255, 0, 1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, 0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => declared(bytes).unwrap_or_else(|| if is_gbk(bytes) { GBK } else { WINDOWS_1252 }),
    }
}

/// What SGF's `CA` property says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|name| name == b"CA[")? + 3..];
    Encoding::for_label(value.split(|&byte| byte == b']').next()?).map(Encoding::output_encoding)
}

/// A lone accented Latin letter is valid GBK too, and would swallow the bracket after it.
fn is_gbk(bytes: &[u8]) -> bool {
    bytes.windows(2).any(|pair| !pair[0].is_ascii() && !pair[1].is_ascii())
        && GBK.decode_without_bom_handling_and_without_replacement(bytes).is_some()
}
