//! Splits a stream into lines, whatever editor or shell produced it.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use encoding_rs_io::DecodeReaderBytes;

/// A longer line is skipped without being held in memory.
pub const LONGEST_LINE_BYTES: usize = 64 << 10;
/// A JSON request of Botzone may also carry 200 KB of stored data, with its escapes.
const LONGEST_JSON_BYTES: usize = 1 << 20;

/// One line of input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum InputLine {
    /// Without its line end or byte-order mark. Bytes that cannot be decoded become U+FFFD.
    Text(String),
    /// A line over its limit. This comes at once, so a reader may give up without finding its end.
    TooLong,
}

/// Reads UTF-8, or UTF-16 with its mark, with lines ending in LF, CRLF or CR. It never waits for
/// input beyond the end of a line, so it suits a pipe that stays open.
pub struct LineReader<R> {
    text: BufReader<DecodeReaderBytes<ShortFirstLine<R>, Vec<u8>>>,
    after_carriage_return: bool,
    in_long_line: bool,
}

impl<R: BufRead> LineReader<R> {
    pub fn new(input: R) -> Self {
        let input = ShortFirstLine { input, length: 0, has_ended: false };
        let text = BufReader::new(DecodeReaderBytes::new(input));
        Self { text, after_carriage_return: false, in_long_line: false }
    }

    fn read_line(&mut self) -> io::Result<Option<InputLine>> {
        let mut line = Vec::new();
        loop {
            let Some(byte) = self.text.by_ref().bytes().next().transpose()? else {
                return Ok((!line.is_empty()).then(|| decode(&line)));
            };
            let after_carriage_return =
                mem::replace(&mut self.after_carriage_return, byte == b'\r');
            match byte {
                b'\n' if after_carriage_return => {}
                b'\n' | b'\r' if mem::take(&mut self.in_long_line) => {}
                b'\n' | b'\r' => return Ok(Some(decode(&line))),
                _ if self.in_long_line => {}
                _ if line.len() < LONGEST_LINE_BYTES => line.push(byte),
                _ if line.len() < LONGEST_JSON_BYTES && line[0] == b'{' => line.push(byte),
                _ => {
                    self.in_long_line = true;
                    return Ok(Some(InputLine::TooLong));
                }
            }
        }
    }
}

/// Files that were joined carry a byte-order mark on a later line too.
fn decode(line: &[u8]) -> InputLine {
    InputLine::Text(String::from_utf8_lossy(line).trim_start_matches('\u{feff}').to_owned())
}

/// The decoder looks for a mark in the first three bytes. Where a line ends before them, this tells
/// it once that no more are coming, so that it does not wait for the next line.
struct ShortFirstLine<R> {
    input: R,
    length: usize,
    has_ended: bool,
}

impl<R: Read> Read for ShortFirstLine<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if mem::take(&mut self.has_ended) {
            self.length = usize::MAX;
            return Ok(0);
        }
        let count = self.input.read(buffer)?;
        self.length = self.length.saturating_add(count);
        self.has_ended = self.length < 3 && matches!(buffer[..count], [.., b'\n' | b'\r']);
        Ok(count)
    }
}

impl<R: BufRead> Iterator for LineReader<R> {
    type Item = io::Result<InputLine>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_line().transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(bytes: &[u8]) -> Vec<InputLine> {
        LineReader::new(bytes).map(Result::unwrap).collect()
    }

    fn text(line: &str) -> InputLine {
        InputLine::Text(line.to_owned())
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
    fn a_short_first_line_comes_before_the_next_is_sent() {
        for first in ["", "q"] {
            let (reader, mut writer) = io::pipe().unwrap();
            let mut lines = LineReader::new(BufReader::new(reader)).map(Result::unwrap);
            for line in [first, "", "next"] {
                io::Write::write_all(&mut writer, format!("{line}\n").as_bytes()).unwrap();
                assert_eq!(lines.next(), Some(text(line)));
            }
        }
    }

    #[test]
    fn an_endless_line_is_reported_at_once() {
        let mut lines = LineReader::new(BufReader::new(io::repeat(0)));
        assert_eq!(lines.next().unwrap().unwrap(), InputLine::TooLong);
    }

    #[test]
    fn only_a_line_over_the_limit_is_skipped() {
        let longest = "x".repeat(LONGEST_LINE_BYTES);
        let input = format!("{longest}\r\n{longest}x\r\nnext");
        assert_eq!(lines(input.as_bytes()), [text(&longest), InputLine::TooLong, text("next")]);
    }
}
