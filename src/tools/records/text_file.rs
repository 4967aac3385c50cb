//! A user's text file as UTF-8, whatever saved it. A wrong file costs little, however large it is.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Result, bail, ensure};
use chardetng::EncodingDetector;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The start of a text, by which its encoding is told.
const SAMPLE_BYTES: usize = 128 << 10;
const LARGEST_RECORD_MB: usize = 32;
const LONGEST_LINE_MB: usize = 4;
const MOST_BLANK_LINES: usize = 100_000;
const NOT_TEXT: &str = "the file holds a zero byte: it is compressed, is no text, or is UTF-16 with no byte-order mark";

/// A whole file of records, with `\n` for every line end and without byte-order marks.
pub fn read(source: impl Read) -> Result<String> {
    let (mut bytes, most) = (Vec::new(), LARGEST_RECORD_MB << 20);
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() <= most, "the file is over the limit of {LARGEST_RECORD_MB} MB");
    let text = match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0.into_owned(),
        None => decode_games(&bytes),
    };
    ensure!(!text.contains('\0'), NOT_TEXT);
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
    // The sample starts at the first byte that tells anything.
    let plain = bytes.iter().take_while(|byte| byte.is_ascii()).count().saturating_sub(100);
    let sample = &bytes[plain..bytes.len().min(plain + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new();
    detector.feed(sample, bytes.len() < SAMPLE_BYTES);
    // C6 is the format of China's contests, and may hold too little Chinese to show it.
    let is_c6 = bytes.windows(4).any(|it| [b"[C6]", b"{C6}", b"{C6;"].iter().any(|c6| it == *c6));
    detector.guess(is_c6.then_some(b"cn"), true)
}

/// Each line that is not blank, trimmed, after its number. It ends with the first error. A
/// byte-order mark outranks the `known` encoding, and with neither the detector chooses.
pub fn lines_in<R: Read>(
    mut source: R,
    known: Option<&'static Encoding>,
) -> Result<impl Iterator<Item = Result<(usize, String)>> + use<R>> {
    let mut sample = Vec::new();
    source.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut sample)?;
    let marked = Encoding::for_bom(&sample).map(|(encoding, _)| encoding);
    let encoding = marked.or(known).unwrap_or_else(|| detect(&sample));
    ensure!(!encoding.decode(&sample).0.contains('\0'), NOT_TEXT);
    let whole = Cursor::new(sample).chain(source);
    let mut text =
        BufReader::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole));
    let (mut number, mut failed) = (0, false);
    Ok(std::iter::from_fn(move || {
        let line = if failed { None } else { next_line(&mut text, &mut number).transpose() };
        failed = !matches!(line, Some(Ok(_)));
        line
    }))
}

/// [`lines_in`] an encoding that is not known.
pub fn lines<R: Read>(source: R) -> Result<impl Iterator<Item = Result<(usize, String)>> + use<R>> {
    lines_in(source, None)
}

fn next_line(text: &mut impl BufRead, number: &mut usize) -> Result<Option<(usize, String)>> {
    let (mut bytes, mut room) = (Vec::new(), LONGEST_LINE_MB << 20);
    for _ in 0..MOST_BLANK_LINES {
        *number += 1;
        bytes.clear();
        if text.take(room as u64).read_until(b'\n', &mut bytes)? == 0 {
            return Ok(None);
        }
        room -= bytes.len();
        ensure!(room > 0, "line {number} is over the limit of {LONGEST_LINE_MB} MB");
        // Files that were joined carry a mark on a later line too.
        let line = str::from_utf8(&bytes)?.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            return Ok(Some((*number, line.to_owned())));
        }
    }
    bail!("line {number} is the last of {MOST_BLANK_LINES} blank lines")
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;

    fn all(source: impl Read) -> Result<Vec<(usize, String)>> {
        lines(source)?.collect()
    }

    #[test]
    fn every_encoding_gives_the_same_lines() {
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
        let expected = [(1, text.lines().next().unwrap().to_owned()), (3, "last".to_owned())];
        for bytes in encodings {
            assert_eq!(all(&bytes[..]).unwrap(), expected);
        }
    }

    #[test]
    fn endless_input_is_refused() {
        for (byte, cause) in [
            (0, "the file holds a zero byte"),
            (b'x', "line 1 is over the limit of 4 MB"),
            (b'\n', "line 100000 is the last of 100000 blank lines"),
        ] {
            let refusal = all(io::repeat(byte)).unwrap_err().to_string();
            assert!(refusal.starts_with(cause), "{refusal}");
        }
    }
}
