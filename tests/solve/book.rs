use std::collections::HashSet;
use std::fs;

use serde_json::json;
use tempfile::tempdir;

use super::*;
use crate::common::{replies, spots};

const GROW: &str = "--size 9 --playouts 32 --proving 0";

/// The bot's turn after `stones`.
fn turn(flags: &str, stones: &str) -> String {
    replies(flags, &format!("START;SETUP {stones};BEGIN")).pop().unwrap()
}

fn book_turns(folder: &Path, words: &str) -> Vec<Value> {
    json(folder, &format!("analyze {words} --top 999 --playouts 1"))["book"]
        .as_array()
        .unwrap()
        .clone()
}

#[test]
fn shards_grow_apart_resume_and_merge_in_any_order() {
    let folder = tempdir().unwrap();
    let (here, read) = (folder.path(), |name| fs::read(folder.path().join(name)).unwrap());
    for shard in [1, 2] {
        text(here, &format!("book grow {shard} --shard {shard}/2 --positions 3 {GROW}"));
    }
    assert!(text(here, "book show --book 1 --size 9").contains("holds 81 of White's 162"));
    let (before, again) =
        (read("1"), attempt(here, &format!("book grow 1 --shard 1/2 --positions 3 {GROW}")));
    assert!(again.stderr.is_empty() && read("1") == before, "{again:?}");
    let more = attempt(here, &format!("book grow 1 --shard 1/2 --positions 6 {GROW}"));
    assert!((3..20).contains(&more.stderr.lines().count()), "{more:?}");

    text(here, "book merge ab 1 2");
    text(here, "book merge ba 2 1 2");
    assert!(text(here, "book show --book ab --size 9").contains("holds 162 of White's 162"));
    assert_eq!(
        text(here, "book show --book ab --size 9"),
        text(here, "book show --book ba --size 9")
    );
    assert_eq!(book_turns(here, "4,4 --size 9 --rules standard --book ab").len(), 162);

    let mut damaged = read("ab");
    damaged[100] ^= 1;
    fs::write(here.join("damaged"), damaged).unwrap();
    assert!(
        refusal(here, "--book damaged").contains("cannot load the book damaged: it is damaged")
    );
    assert!(refusal(here, "book merge ba damaged").contains("it is damaged"));
}

#[test]
fn a_merged_proof_answers_in_every_mirror_image_and_only_under_its_rules() {
    let folder = tempdir().unwrap();
    let here = folder.path();
    let found = json(here, &format!("solve {LOST} --rules standard --book none --proof proof"));
    text(here, "book merge book proof");
    let (book, answer) = (here.join("book"), stones(&found["winning"][0]));
    let flags = format!("--rules standard --book {} --playouts 1", book.display());
    for symmetry in 0..8 {
        let image = |stones: &str| {
            let flip = |bit: u8, at| if symmetry & bit == 0 { at } else { 18 - at };
            let cells = spots(stones).into_iter().map(|(x, y)| (flip(1, x), flip(2, y)));
            Vec::from_iter(cells.map(|(x, y)| if symmetry & 4 == 0 { (x, y) } else { (y, x) }))
        };
        let played = spots(&turn(&flags, &common::written(&image(LOST))));
        assert_eq!(HashSet::<_>::from_iter(played), HashSet::from_iter(image(&answer)));
    }

    let known = |words: &str| {
        json(here, &format!("solve {words} --rules standard --book book --playouts 1"))
    };
    assert_eq!((&known(LOST)["turns"], &known(LOST)["book"]), (&found["turns"], &json!(true)));
    assert_eq!(known(&format!("{LOST} {answer}"))["result"], "loss");
    assert!(
        text(here, &format!("analyze {LOST} --rules standard --book book")).contains("In the book")
    );
    assert!(text(here, "book show --book book").contains("Proved to lose: 1."));
    for other in [
        "--rules 2017",
        "--rules standard --block 0,0",
        "--rules standard --size 18",
        "--rules standard --book none",
    ] {
        assert!(book_turns(here, &format!("{LOST} --book book {other}")).is_empty(), "{other}");
    }
}

#[test]
fn a_book_of_version_1_opens() {
    let turns = book_turns(fixtures(), &format!("{LOST} --rules standard --book book-v1.book"));
    assert_eq!(turns[0]["forced"]["result"], "win");
}
#[test]
fn the_embedded_book_is_whole_and_small_and_varies_its_replies() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("weights/connect6.book");
    assert!(path.metadata().unwrap().len() <= 1_000_000);
    for (size, centre) in [(19, "9,9"), (15, "7,7")] {
        let shown =
            text(path.parent().unwrap(), &format!("book show --size {size} --book connect6.book"));
        assert!(shown.contains("holds 162 of"), "{shown}");
        let reply = |seed| turn(&format!("--rules standard --size {size} --seed {seed}"), centre);
        let replies: HashSet<_> = (0..12).map(reply).collect();
        assert!(replies.len() > 2, "{replies:?}");
        for reply in replies {
            let words = format!(
                "{centre} {} --size {size} --rules standard",
                common::written(&spots(&reply))
            );
            assert_eq!(book_turns(Path::new("."), &words)[0]["forced"], json!(null), "{reply}");
        }
    }
}
