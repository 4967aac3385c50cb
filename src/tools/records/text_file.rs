//! A user's text file as UTF-8, whatever saved it. A wrong file costs little, however large it is.

use std::io::{BufRead, BufReader, Cursor, Read};

use anyhow::{Result, bail, ensure};
use chardetng::EncodingDetector;
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The start of a file, by which its encoding is told.
const SAMPLE_BYTES: usize = 128 << 10;
const LONGEST_LINE_MB: usize = 4;
const MOST_BLANK_LINES: usize = 100_000;
const ARCHIVES: [(&[u8], &str); 5] = [
    (b"\xfd7zXZ", "xz -dc"),
    (b"\x1f\x8b", "gzip -dc"),
    (b"BZh", "bzip2 -dc"),
    (b"\x28\xb5\x2f\xfd", "zstd -dc"),
    (b"PK\x03\x04", "unzip -p"),
];

/// The text as a stream. Its encoding is the one of its byte-order mark, or else the one that
/// `declared` finds named in its first bytes, or else the detector's choice.
pub fn decode<R: Read>(
    mut source: R,
    declared: fn(&[u8]) -> Option<&'static Encoding>,
) -> Result<impl BufRead + use<R>> {
    let mut sample = Vec::new();
    source.by_ref().take(SAMPLE_BYTES as u64).read_to_end(&mut sample)?;
    if let Some((_, unpack)) = ARCHIVES.iter().find(|(magic, _)| sample.starts_with(magic)) {
        bail!("the file is compressed: unpack it with `{unpack} FILE`");
    }
    let marked = Encoding::for_bom(&sample).map(|(encoding, _)| encoding);
    let encoding = marked.or_else(|| declared(&sample)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new();
        detector.feed(&sample, sample.len() < SAMPLE_BYTES);
        detector.guess(None, true)
    });
    ensure!(
        !encoding.decode(&sample).0.contains('\0'),
        "the file holds a zero byte: it is not text, or it is UTF-16 with no byte-order mark"
    );
    let whole = Cursor::new(sample).chain(source);
    Ok(BufReader::new(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(whole)))
}

/// Each line that is not blank, trimmed, after its number. It ends with the first error.
pub fn lines<R: Read>(source: R) -> Result<impl Iterator<Item = Result<(usize, String)>> + use<R>> {
    let mut text = decode(source, |_| None)?;
    let (mut number, mut failed) = (0, false);
    Ok(std::iter::from_fn(move || {
        let line = if failed { None } else { next_line(&mut text, &mut number).transpose() };
        failed = !matches!(line, Some(Ok(_)));
        line
    }))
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
