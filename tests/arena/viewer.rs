//! How the arena's pages behave in a real browser: their width, their keys and Back.

use crate::browser::Browser;
use crate::support::{Arena, RANDOM, assert_has, wait_until};

fn fits(browser: &mut Browser, width: u32) -> bool {
    browser.resize(width, 500);
    browser.eval("document.documentElement.scrollWidth <= innerWidth") == true
}

#[test]
#[ignore = "needs Chromium"]
fn a_tournament_with_long_names_fits_scrolls_and_goes_back() {
    let arena = Arena::new();
    let programs =
        [1, 2, 3].map(|seed| format!("{RANDOM} --seed {seed} --team {}", "W".repeat(200)));
    let programs = programs.each_ref().map(String::as_str);
    arena.tournament(&programs, "--games 2 --game tictactoe --html page.html");
    let mut browser = Browser::open(&arena.path("page.html"));
    assert!(fits(&mut browser, 360) && fits(&mut browser, 1280));

    let is_left_to_the_page = |browser: &mut Browser, key: &str| {
        let event = format!(
            "new KeyboardEvent('keydown', {{ key: '{key}', bubbles: true, cancelable: true }})"
        );
        browser.eval(&format!("document.body.dispatchEvent({event})")) == true
    };
    assert!(["ArrowDown", "Home"].iter().all(|key| is_left_to_the_page(&mut browser, key)));

    browser.click(".crosstable a");
    wait_until(|| browser.eval("/^#game-.-1$/.test(location.hash)") == true);
    assert!(!is_left_to_the_page(&mut browser, "Home"));
    browser.eval("history.back()");
    let is_in_view =
        "{ const { top } = document.querySelector('.crosstable a').getBoundingClientRect();
        location.hash == '' && 0 < top && top < innerHeight }";
    wait_until(|| browser.eval(is_in_view) == true);
}

#[test]
#[ignore = "needs Chromium"]
fn a_battleship_replay_has_coordinates_and_commands_that_the_bot_takes() {
    let arena = Arena::new();
    arena.play(RANDOM, RANDOM, "--games 2 --game battleship --html page.html");
    let mut browser = Browser::open(&arena.path("page.html"));
    assert!(fits(&mut browser, 360));
    assert_eq!(browser.count("#board .coordinates text"), 2 * 4 * 8);
    browser.click("[data-step='9']");
    let commands = browser.text("#position");
    assert_has(&commands, "START battleship");
    arena.write("commands", &commands);
    let mut bot = std::process::Command::new(env!("CARGO_BIN_EXE_yukmok"));
    let replies = bot.stdin(std::fs::File::open(arena.path("commands")).unwrap()).output().unwrap();
    assert_eq!(String::from_utf8(replies.stdout).unwrap(), "OK\n".repeat(2 + 9), "{commands}");
}
