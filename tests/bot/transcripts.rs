//! Replays every transcript under `protocol/`, so that none can go stale.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::{run, yukmok};

struct Transcript {
    source: PathBuf,
    flags: String,
    input: String,
    expected: Vec<String>,
}

impl Transcript {
    fn parse(source: &Path, text: &str) -> Self {
        let (mut flags, mut input, mut expected) = (String::new(), String::new(), Vec::new());
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
            match line.split_at_checked(2) {
                Some(("$ ", command)) => flags = command.strip_prefix("yukmok").unwrap().into(),
                Some(("> ", sent)) => input.extend([sent, "\n"]),
                Some(("< ", reply)) => expected.push(reply.to_owned()),
                None if line == "<" => expected.push(String::new()),
                _ => panic!("{line:?} in {source:?} is no line of a transcript"),
            }
        }
        Self { source: source.to_owned(), flags, input, expected }
    }

    fn replies(&self, input: &[u8]) -> Vec<String> {
        let data = tempfile::tempdir().unwrap();
        run(yukmok(&self.flags).env("YUKMOK_DATA_DIR", data.path()), input).stdout
    }
}

/// The files of `protocol/transcripts`, and the pages' code blocks that begin with `>` or `$`.
fn transcripts() -> Vec<Transcript> {
    let pages = Path::new(env!("CARGO_MANIFEST_DIR")).join("protocol");
    let files = [pages.join("transcripts"), pages].map(|folder| fs::read_dir(folder).unwrap());
    let mut transcripts = Vec::new();
    for path in files.into_iter().flatten().map(|file| file.unwrap().path()) {
        if path.extension().is_some_and(|extension| extension == "txt") {
            transcripts.push(Transcript::parse(&path, &fs::read_to_string(&path).unwrap()));
        } else if path.is_file() {
            let page = fs::read_to_string(&path).unwrap();
            let blocks = page.split("```").skip(1).step_by(2);
            let bodies = blocks.filter_map(|block| Some(block.split_once('\n')?.1));
            let shown =
                bodies.filter(|body| body.starts_with("> ") || body.starts_with("$ yukmok"));
            transcripts.extend(shown.map(|body| Transcript::parse(&path, body)));
        }
    }
    assert!(transcripts.len() >= 8);
    transcripts
}

/// In `pattern`, a `*` stands for a number, a `?` for a letter of a cell, and `…` for the rest.
fn matches(pattern: &str, reply: &str) -> bool {
    let rest = pattern.chars().try_fold(reply.trim_end(), |rest, sign| match sign {
        '…' => Some(""),
        '*' => Some(rest.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|r| *r != rest),
        '?' => rest.strip_prefix(|letter| matches!(letter, 'A'..='T' | '?')),
        _ => rest.strip_prefix(sign),
    });
    rest == Some("")
}

#[test]
fn every_transcript_is_what_the_bot_says() {
    for transcript in transcripts() {
        let Transcript { source, input, expected, .. } = &transcript;
        let replies = transcript.replies(input.as_bytes());
        for (pattern, reply) in expected.iter().zip(&replies) {
            assert!(matches(pattern, reply), "{source:?}: {reply:?} is not {pattern:?}");
        }
        assert_eq!(replies.len(), expected.len(), "{source:?}: {replies:#?}");
    }
}

#[test]
fn every_spelling_of_a_transcript_gets_the_same_replies() {
    for transcript in transcripts() {
        let plain = &transcript.input;
        let is_json = plain.starts_with('{');
        let windows = format!("\u{feff}{}", plain.replace('\n', "\r\n"));
        let spellings: [Vec<u8>; 7] = [
            windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            windows.into(),
            plain.to_lowercase().trim_end().into(),
            if is_json { plain.clone() } else { plain.to_uppercase().replace(',', "，") }.into(),
            plain.replace(' ', "\t ").replace(',', " , ").replace('\n', " \n  ").into(),
            format!("# first\n\n{}", plain.replace('\n', " # why\n\n#\n")).into(),
        ];
        // An error may quote the line as it was spelled, and a block depends on the clock.
        let gist = |input: &[u8]| -> Vec<String> {
            let cut = |reply: String| match reply.split_once(' ') {
                Some((word @ ("ERROR" | "SEARCH" | "CANDIDATE"), _)) => word.to_owned(),
                _ => reply,
            };
            transcript.replies(input).into_iter().map(cut).collect()
        };
        let expected = gist(plain.as_bytes());
        for (number, spelling) in spellings.iter().enumerate() {
            assert_eq!(gist(spelling), expected, "spelling {number} of {:?}", transcript.source);
        }
    }
}
