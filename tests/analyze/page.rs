//! `--html`, in a real browser too.

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::browser::Browser;
use crate::common::{run, yukmok};
use crate::support::SIX_NOT_TAKEN;
use crate::survey;

const MARKUP: &str = "</script><img src=x onerror=window.ran=1>";

/// The page, and the same review as JSON.
fn page(folder: &TempDir, flags: &str, input: &str) -> (PathBuf, Value) {
    let mut command = yukmok(&format!("analyze - --html page.html --json {flags}"));
    let found = serde_json::from_str(&run(command.current_dir(folder), input).stdout[0]).unwrap();
    (folder.path().join("page.html"), found)
}

#[test]
fn the_page_is_self_contained_and_keeps_names_as_text() {
    let folder = TempDir::new().unwrap();
    for flags in ["", "--all"] {
        let (path, _) = page(&folder, flags, &format!("(;GM[511]PB[{MARKUP}];B[JJ])"));
        let page = fs::read_to_string(path).unwrap();
        assert!(page.contains("&lt;/script&gt;&lt;img"));
        assert!(!page.contains("<img") && !page.contains("=\"http"));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_review_is_explored_by_mouse_and_keyboard() {
    let folder = TempDir::new().unwrap();
    let (path, found) = page(&folder, "--notation letters", SIX_NOT_TAKEN);
    let timeline = found["timeline"].as_array().unwrap();
    let labelled: Vec<_> = timeline.iter().filter(|turn| !turn["label"].is_null()).collect();
    let mut browser = Browser::open(&path);
    let drawn =
        |browser: &mut Browser| [".stone", ".better", ".deciding"].map(|it| browser.count(it));
    let heading = |turn: &Value| {
        format!("Turn {} {}", turn["turn"], turn["label"].as_str().unwrap().replace('-', " "))
    };
    let lost_at = &found["review"]["mistake"]["turn"];
    assert!(browser.text("#facts").contains(&format!("at turn {lost_at}")));
    assert!(browser.text("#status").starts_with(&format!("Turn {lost_at} of")));
    browser.press("End");
    assert_eq!(drawn(&mut browser), [19, 0, 1]);
    assert_eq!(
        [browser.count("#labelled button"), browser.count("#graph circle")],
        [labelled.len() as u64; 2]
    );

    browser.click("#graph [data-turn='9']");
    assert_eq!(browser.text("#comment h3"), "Turn 9 missed win");
    assert_eq!(browser.text("#status"), "Turn 9 of 10: Black f7 f8");
    assert_eq!(drawn(&mut browser), [17, 2, 0]);
    browser.click(".better");
    assert!(browser.text("#status").starts_with("Forced win for Black. Turn 1 of 1: Black"));
    assert_eq!((drawn(&mut browser), browser.count(".stone text")), ([17, 0, 1], 2));
    browser.click("#line-2");
    assert!(browser.text("#status").starts_with("Forced win for White."));
    browser.click("#leave");
    assert_eq!(drawn(&mut browser), [17, 2, 0]);
    browser.click("#graph .frame");
    assert_eq!(browser.count(".stone"), 9);
    browser.click("#labelled button");
    assert_eq!(browser.text("#comment h3"), heading(labelled[0]));

    browser.press("Home");
    for turn in &labelled {
        browser.press("n");
        assert_eq!(browser.text("#comment h3"), heading(turn));
    }
    for (key, stones) in
        [("End", 19), ("p", 17), ("1", 17), ("ArrowLeft", 15), ("Escape", 17), ("ArrowLeft", 15)]
    {
        browser.press(key);
        assert_eq!(browser.count(".stone"), stones, "{key}");
    }
    let position = SIX_NOT_TAKEN.split(' ').take(15).collect::<Vec<_>>().join(" ");
    assert!(browser.text("#position").ends_with(&format!("SETUP {position}")));
}

#[test]
#[ignore = "needs Chromium"]
fn all_the_games_of_a_file_share_one_page() {
    let folder = TempDir::new().unwrap();
    let mut browser =
        Browser::open(&page(&folder, "--all", &survey::games().replace("Ann", MARKUP)).0);
    assert_eq!((browser.count("tbody tr"), browser.count("#games option")), (2, 7));
    browser.press("ArrowDown");
    assert!(browser.text("#facts").contains("White lost by a threat not stopped at turn 6"));
    browser.click("#games [value='1-3']");
    browser.press("End");
    assert_eq!((browser.count(".stone"), browser.count(".overline .deciding")), (13, 1));
    assert!(browser.text("#status").contains("Black loses: 7 in a row is an overline"));
    assert!(browser.text("#facts").contains(MARKUP));
    assert_eq!(browser.eval("[document.images.length, 'ran' in window].join()"), "0,false");
}

#[test]
#[ignore = "needs Chromium"]
fn a_page_fits_a_phone_and_says_what_it_lacks() {
    let folder = TempDir::new().unwrap();
    let blunder = survey::games().lines().nth(1).unwrap().replace("Ann", &"W".repeat(60));
    let games = format!("{blunder}{blunder}(;B[JJ];W[JJ])");
    let mut browser = Browser::open(&page(&folder, "--all", &games).0);
    browser.resize(360, 640);
    assert_eq!(browser.text("h1"), "Reviewed 2 of 3 games");
    assert!(browser.text(".missing").contains("game 3: line 1"));
    assert_eq!(browser.eval("document.documentElement.scrollWidth <= 360"), true);
    browser.click("#line-1");
    let is_in_view =
        "{ const box = board.getBoundingClientRect(); box.top > -1 && box.bottom < 641 }";
    assert_eq!(browser.eval(is_in_view), true);

    browser.eval("filter.value = 0; filter.onchange()");
    let shown =
        "[board, document.querySelector('#no-game')].map((it) => it.checkVisibility()).join()";
    assert_eq!(browser.eval(shown), "false,true");
}
