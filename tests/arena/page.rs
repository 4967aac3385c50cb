//! The HTML report.

use crate::browser::Browser;
use crate::logs::VERSION_1;
use crate::support::{Arena, RANDOM, assert_has, wait_until};

const MARKUP: &str = r#"</script><img src=x onerror="window.ran=1"><!--"#;

/// A page of the stored log, then of a match whose loser has markup for a name and for replies.
fn page() -> Arena {
    let arena = Arena::new();
    arena.write("old", VERSION_1);
    let flags = format!("--games 2 --game tictactoe --name-b '{MARKUP}' --log new");
    arena.play(RANDOM, arena.script(&format!("echo '{MARKUP}'")), &flags);
    assert_eq!(arena.run("report old new --html page.html").status, Some(0));
    arena
}

#[test]
fn the_page_is_self_contained_and_holds_no_markup_of_a_bot() {
    let page = page().read("page.html");
    assert_has(&page, "&lt;/script&gt;&lt;img src=x onerror=&quot;");
    assert!(!page.contains("<img") && !page.contains("<!--") && !page.contains("=\"http"));
}

#[test]
#[ignore = "needs Chromium"]
fn games_replay_in_a_browser() {
    let arena = page();
    let games = arena.games("old");
    let stones = |game: usize| {
        let turns = games[game]["play"]["turns"].as_array().unwrap();
        turns.iter().flat_map(|turn| turn.as_str().unwrap().split(' ')).count() as u64
    };
    let mut browser = Browser::open(&arena.path("page.html"));
    let drawn =
        |browser: &mut Browser| [".stone", ".block", ".deciding"].map(|it| browser.count(it));
    assert_eq!((browser.count("tbody tr"), browser.count(".chart .series")), (2, 2));

    browser.click("#last");
    browser.press("ArrowDown");
    assert_eq!(drawn(&mut browser), [stones(1), 4, 1]);
    let line = browser.eval("document.querySelector('.deciding').getAttribute('points')");
    assert_eq!(line, games[1]["play"]["line"]);
    browser.press("ArrowLeft");
    assert_eq!(drawn(&mut browser), [stones(1) - 1, 4, 0]);
    for key in ["Home", "ArrowLeft", "ArrowRight", "ArrowRight"] {
        browser.press(key);
    }
    assert_eq!((browser.count(".Black"), browser.text(".White text")), (1, "2".into()));

    browser.click("#last");
    browser.click("[data-step='5']");
    browser.click("#forward");
    assert_has(&browser.text("#status"), "Stone 6 of");
    browser.click("option[value='1-3']");
    assert_eq!(browser.count(".stone"), stones(2));

    browser.click("a[href='#game-2']");
    wait_until(|| browser.eval("location.hash") == "#game-2-1");
    assert_eq!(drawn(&mut browser), [1, 0, 0]);
    for place in ["tbody", "#facts", "#fault"] {
        assert_has(&browser.text(place), MARKUP);
    }
    assert_eq!(browser.eval("[document.images.length, 'ran' in window].join()"), "0,false");
}
