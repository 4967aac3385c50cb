//! A user's text file as UTF-8, whatever saved it.

use std::io::Read;

use anyhow::{Result, ensure};
use chardetng::EncodingDetector;
use encoding_rs::Encoding;

/// The start of a text, by which its encoding is told.
const SAMPLE_BYTES: usize = 128 << 10;
pub const LARGEST_FILE_MB: usize = 32;
const NOT_TEXT: &str = "the file holds a zero byte: it is compressed, is no text, or is UTF-16 with no byte-order mark";

/// A whole file, with `\n` for every line end and without byte-order marks.
pub fn read(source: impl Read) -> Result<String> {
    let (mut bytes, most) = (Vec::new(), LARGEST_FILE_MB << 20);
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned(),
        None => decode_games(&bytes),
    };
    ensure!(!text.contains('\0'), NOT_TEXT);
    ensure!(bytes.len() <= most, "the file is over the limit of {LARGEST_FILE_MB} MB");
    // DOS editors end a file with Ctrl-Z, and files joined by `cat` keep their marks.
    Ok(text.replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\x1a'], ""))
}

/// Each game of an SGF collection may name an encoding of its own, in the property `CA`.
fn decode_games(bytes: &[u8]) -> String {
    let (mut text, mut start, mut searched, mut named) = (String::new(), 0, 0, None);
    let decode = |bytes: &[u8], named: Option<&'static Encoding>| {
        named.unwrap_or_else(|| detect(bytes)).decode(bytes).0.into_owned()
    };
    for at in (0..bytes.len()).filter(|&at| bytes[at..].starts_with(b"CA[")) {
        let Some(encoding) = encoding_named(&bytes[at + 3..]) else { continue };
        let game = bytes[searched..at].windows(2).rposition(|it| it == b"(;");
        let end = game.map_or(at, |game| searched + game);
        text += &decode(&bytes[start..end], named);
        (start, searched, named) = (end, at, Some(encoding));
    }
    text + &decode(&bytes[start..], named)
}

fn encoding_named(value: &[u8]) -> Option<&'static Encoding> {
    let name =
        value[..value.len().min(40)].split(|&byte| byte == b']').next()?.to_ascii_lowercase();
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

fn detect(bytes: &[u8]) -> &'static Encoding {
    // ASCII is the same in every encoding, so the sample starts just before the first other byte.
    let plain = bytes.iter().take_while(|byte| byte.is_ascii()).count().saturating_sub(100);
    let sample = &bytes[plain..bytes.len().min(plain + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new();
    detector.feed(sample, bytes.len() < SAMPLE_BYTES);
    // C6 is the format of China's contests, and may hold too little Chinese to show it.
    let is_c6 = bytes.windows(4).any(|it| [b"[C6]", b"{C6}", b"{C6;"].iter().any(|c6| it == *c6));
    detector.guess(is_c6.then_some(b"cn"), true)
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let text = "先手胜 2024 北京 计算机博弈大赛\r\n\r\n last";
        let marked = format!("\u{feff}{text}");
        let utf16 = |unit: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(unit).collect();
        let encodings: [Vec<u8>; 5] = [
            text.into(),
            marked.clone().into(),
            encoding_rs::GBK.encode(text).0.into(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in encodings {
            assert_eq!(read(&bytes[..]).unwrap(), text.replace("\r\n", "\n"));
        }
    }

    #[test]
    fn endless_input_is_refused() {
        for (byte, cause) in [
            (0, "the file holds a zero byte"),
            (b'x', "the file is over the limit of 32 MB"),
            (b'\n', "the file is over the limit of 32 MB"),
        ] {
            let refusal = read(io::repeat(byte)).unwrap_err().to_string();
            assert!(refusal.starts_with(cause), "{refusal}");
        }
    }
}
