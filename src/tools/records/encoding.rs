//! From a file's bytes to its text.

use std::io::Read;

use anyhow::{Result, ensure};
use encoding_rs::Encoding;

use super::text_file;

const LARGEST_FILE_MB: usize = 32;

/// The text, with `\n` for every line end and without byte-order marks.
pub fn decode(source: impl Read) -> Result<String> {
    let (mut bytes, most) = (Vec::new(), LARGEST_FILE_MB << 20);
    text_file::decode(source, declared)?.take(most as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= most, "the file is over the limit of {LARGEST_FILE_MB} MB");
    let (mut text, mut last) = (String::from_utf8(bytes)?, '\n');
    // DOS editors end a file with Ctrl-Z, and files joined by `cat` keep their marks.
    text.retain(|sign| {
        !matches!(
            (std::mem::replace(&mut last, sign), sign),
            ('\r', '\n') | (_, '\u{feff}' | '\x1a')
        )
    });
    Ok(text.replace('\r', "\n"))
}

/// What SGF's `CA` property says.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let value = &bytes[bytes.windows(3).position(|name| name == b"CA[")? + 3..];
    let name = value.split(|&byte| byte == b']').next()?.to_ascii_lowercase();
    // The library knows the web's names, which lack Windows's for these code pages.
    let label: &[u8] = match &name[..] {
        b"cp932" => b"shift_jis",
        b"cp936" => b"gbk",
        b"cp949" => b"euc-kr",
        b"cp950" => b"big5",
        name => name,
    };
    Encoding::for_label(label).map(Encoding::output_encoding)
}
