//! Splits a stream into lines, whatever editor or shell produced it.

use std::io::{self, BufRead, Bytes};

/// A longer line is skipped without being held in memory.
const LONGEST_LINE_BYTES: usize = 64 << 10;
const BYTE_ORDER_MARK: char = '\u{feff}';
const LINE_FEED: u16 = b'\n' as u16;
const CARRIAGE_RETURN: u16 = b'\r' as u16;

/// One line of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    /// Without its line end or byte-order mark. Bytes that cannot be decoded become U+FFFD.
    Text(String),
    /// A line over 64 KiB.
    TooLong,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Undecided,
    Utf8,
    Utf16LittleEndian,
    Utf16BigEndian,
}

/// Reads UTF-8, or UTF-16 with its mark, with lines ending in LF, CRLF or CR. It never waits for
/// input beyond the end of a line, so it suits a pipe that stays open.
pub struct LineReader<R> {
    bytes: Bytes<R>,
    encoding: Encoding,
    /// A byte that was read in search of a mark, and turned out to be text.
    put_back: Option<u8>,
    after_carriage_return: bool,
}

impl<R: BufRead> LineReader<R> {
    pub fn new(input: R) -> Self {
        let (bytes, encoding) = (input.bytes(), Encoding::Undecided);
        Self { bytes, encoding, put_back: None, after_carriage_return: false }
    }

    fn read_line(&mut self) -> io::Result<Option<Line>> {
        let mut units = Vec::new();
        let mut too_long = false;
        loop {
            let Some(unit) = self.read_unit()? else {
                if units.is_empty() {
                    return Ok(None);
                }
                break;
            };
            let ends_crlf = self.after_carriage_return && unit == LINE_FEED;
            self.after_carriage_return = unit == CARRIAGE_RETURN;
            match unit {
                _ if ends_crlf => {}
                LINE_FEED | CARRIAGE_RETURN => break,
                _ if units.len() * self.unit_bytes() < LONGEST_LINE_BYTES => units.push(unit),
                _ => too_long = true,
            }
        }
        Ok(Some(if too_long { Line::TooLong } else { Line::Text(self.decode(&units)) }))
    }

    fn unit_bytes(&self) -> usize {
        if self.encoding == Encoding::Utf8 { 1 } else { 2 }
    }

    /// The next byte of UTF-8, or the next two of UTF-16.
    fn read_unit(&mut self) -> io::Result<Option<u16>> {
        let Some(first) = self.read_byte()? else { return Ok(None) };
        Ok(match self.encoding {
            Encoding::Utf8 => Some(first.into()),
            Encoding::Utf16LittleEndian => {
                self.read_byte()?.map(|b| u16::from_le_bytes([first, b]))
            }
            Encoding::Utf16BigEndian => self.read_byte()?.map(|b| u16::from_be_bytes([first, b])),
            Encoding::Undecided => {
                let second = if first >= 0xfe { self.read_byte()? } else { None };
                self.encoding = match (first, second) {
                    (0xff, Some(0xfe)) => Encoding::Utf16LittleEndian,
                    (0xfe, Some(0xff)) => Encoding::Utf16BigEndian,
                    _ => Encoding::Utf8,
                };
                if self.encoding != Encoding::Utf8 {
                    return self.read_unit();
                }
                self.put_back = second;
                Some(first.into())
            }
        })
    }

    fn read_byte(&mut self) -> io::Result<Option<u8>> {
        self.put_back.take().map(Ok).or_else(|| self.bytes.next()).transpose()
    }

    fn decode(&self, units: &[u16]) -> String {
        let text = if self.encoding == Encoding::Utf8 {
            let bytes: Vec<u8> = units.iter().map(|&unit| unit as u8).collect();
            String::from_utf8_lossy(&bytes).into_owned()
        } else {
            String::from_utf16_lossy(units)
        };
        // Files that were joined carry a mark on a later line too.
        text.trim_start_matches(BYTE_ORDER_MARK).to_owned()
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<Line> {
        LineReader::new(bytes).map(Result::unwrap).collect()
    }

    fn text(line: &str) -> Line {
        Line::Text(line.to_owned())
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        // U+0A0D holds the bytes of CR and LF in UTF-16.
        let expected = [text("9，9 \u{0a0d}😀"), text(""), text("last")];
        for end in ["\n", "\r\n", "\r"] {
            let plain = format!("9，9 \u{0a0d}😀{end}{end}last");
            let marked = format!("\u{feff}{plain}{end}");
            let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [plain.as_bytes(), marked.as_bytes(), &little, &big] {
                assert_eq!(lines(bytes), expected);
            }
        }
    }

    #[test]
    fn half_a_mark_spoils_only_its_own_line() {
        assert_eq!(lines(b"\xff\nINFO"), [text("\u{fffd}"), text("INFO")]);
    }

    #[test]
    fn only_a_line_over_the_limit_is_skipped() {
        let longest = "x".repeat(LONGEST_LINE_BYTES);
        let input = format!("{longest}\r\n{longest}x\r\nnext");
        assert_eq!(lines(input.as_bytes()), [text(&longest), Line::TooLong, text("next")]);
    }
}
