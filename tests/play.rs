//! `yukmok play`, through pipes.
#![cfg(feature = "interactive")]

mod common;

use std::fs;
use std::path::Path;

use common::{Run, run, yukmok};

/// Black gets six in the top row with its next stone, 5,0.
const BEFORE_A_WIN: &str = "0,0;0,5 1,5;1,0 2,0;2,5 9,9;3,0 4,0;9,11 9,13";

fn attempt(folder: &Path, flags: &str, lines: &str) -> Run {
    let mut command = yukmok(&format!("play {flags}"));
    run(command.current_dir(folder).env_remove("CLICOLOR_FORCE"), lines.replace(';', "\n"))
}

/// What is shown for `lines`, which are separated by `;`. It must be plain and fit 80 columns.
fn screen_in(folder: &Path, flags: &str, lines: &str) -> String {
    let Run { status, stdout, stderr } = attempt(folder, flags, lines);
    assert_eq!((status, stderr.as_str()), (Some(0), ""));
    for line in &stdout {
        assert!(
            (line.chars().count() <= 80 || line.starts_with("Cannot")) && !line.contains('\x1b'),
            "{line:?}"
        );
    }
    stdout.join("\n")
}

fn screen(flags: &str, lines: &str) -> String {
    screen_in(tempfile::tempdir().unwrap().path(), flags, lines)
}

/// From the blank line above the last board.
fn last_frame(screen: &str) -> &str {
    screen.rsplit("\n\n").next().unwrap().trim()
}

#[track_caller]
fn assert_shows(screen: &str, texts: &[&str]) {
    let mut rest = screen;
    for text in texts {
        rest = rest.split_once(text).unwrap_or_else(|| panic!("no {text:?} in\n{screen}")).1;
    }
}

#[test]
fn two_people_win_tie_and_keep_score() {
    let screen =
        screen("tictactoe --two-players", "1;4;1,0;1 1;3;y;1;2;3;5;4;6;8;7;9;;1;4;2;5;9;6;n;5");
    assert_shows(
        &screen,
        &[
            "|[X]|[X]|[X]|",
            "Player 1 wins! Score: Player 1 1, Player 2 0, ties 0.\nPlay again?",
            "It is a tie. Score: Player 1 1, Player 2 0, ties 1.",
            "Player 2 wins! Score: Player 1 1, Player 2 1, ties 1.",
        ],
    );
    assert!(screen.trim_end().ends_with("Play again? [Y/n]"));
}

#[test]
fn a_mistake_gets_a_reason_and_changes_nothing() {
    let mistakes = "9,9;1,1 1,1;1,1 19,0;1,1 2,2 3,3;1,x;5;hnit;y;save;load none";
    let careless = screen("--two-players", &format!("9,9;{mistakes};8,8 7,7"));
    assert_shows(
        &careless,
        &[
            "9,9 is taken",
            "1,1 is named twice",
            "19,0 is off the 19x19 board",
            "You have two stones to play, not 3",
            "found \"x\"",
            "found \"5\"",
            "\"hnit\" is neither a cell nor a command",
            "\"y\" is not a cell",
            "A file name must follow",
            "Cannot load: none",
        ],
    );
    assert_eq!(last_frame(&careless), last_frame(&screen("--two-players", "9,9;8,8;7,7")));
}

#[test]
fn undo_takes_back_the_bots_answer_too_and_a_finished_game_from_the_score() {
    let start = screen("connect6", "");
    assert_eq!(last_frame(&screen("connect6", "9,9;0,0;undo;undo")), last_frame(&start));
    assert_shows(
        &screen("connect6 --side white", "undo"),
        &["(X)", "You have no turn to take back"],
    );
    let twice = screen("connect6 --two-players", &format!("{BEFORE_A_WIN};5,0;undo;5,0"));
    assert_shows(&twice, &["[X][X][X][X][X][X]", "Player 1 1,", "two stones>", "Player 1 1,"]);
}

#[test]
fn the_hint_shows_a_win_and_every_frame_fits_24_lines() {
    let screen = screen("connect6 --two-players", &format!("{BEFORE_A_WIN};hint;5,0"));
    assert_shows(&screen, &["X  X  X  X  X <?>", "Hint: 5,0 ", "(a forced win in 1 turn)"]);
    assert!(screen.split("\n\n").all(|frame| frame.trim().lines().count() <= 24));
}

#[test]
fn an_overline_that_loses_is_explained() {
    let screen = screen("connect6 --two-players --rules 2018", &format!("{BEFORE_A_WIN};5,0 6,0"));
    assert_shows(&screen, &["Player 2 wins: 7 in a row loses."]);
}

#[test]
fn the_beginner_can_be_beaten_and_full_strength_cannot() {
    // Every cell in order: the taken ones are refused, and so is the rest once the game is over.
    let games = "5;1;9;3;7;2;4;6;8;y;".repeat(20);
    assert!(screen("tictactoe --level 1", &games).matches("You win!").count() >= 5);
    let full = screen("tictactoe --playouts 100000 --side o", &games);
    assert_eq!((full.matches("Score:").count(), full.matches("You win!").count()), (20, 0));
}

#[test]
fn a_saved_game_resumes_with_its_rules_blocks_and_side() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "connect6 --size 13 --rules 2018 --blocks 6 --side white --player classic";
    let saved = screen_in(folder.path(), flags, "0,0 0,1;0,3;save \"my game.sgf\";board");
    fs::rename(folder.path().join("my game.sgf"), folder.path().join("game.sgf")).unwrap();
    assert_eq!(last_frame(&saved).matches('#').count(), 6);
    for (flags, lines) in [
        ("--resume game.sgf", ""),
        ("connect6", "load game.sgf"),
        ("connect6 --side black", "load game.sgf"),
    ] {
        let resumed = screen_in(folder.path(), &format!("{flags} --player classic"), lines);
        assert_eq!(last_frame(&resumed), last_frame(&saved));
    }
}

#[test]
fn save_asks_before_it_replaces_a_game_and_never_replaces_another_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let content = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("notes"), "mine").unwrap();
    fs::write(folder.path().join("game"), "(;B[AA])").unwrap();
    assert_shows(
        &screen_in(folder.path(), "connect6", "save notes;y;save game;;help"),
        &["is not an SGF file", "Replace it?", "Not saved."],
    );
    assert_eq!([content("notes"), content("game")], ["mine", "(;B[AA])"]);
    screen_in(folder.path(), "connect6 --two-players", "save game;y;9,9;save game");
    assert!(content("game").contains(";B[JJ]"));
    screen_in(folder.path(), "connect6 --two-players", "9,9;save game --spelling gogui;y");
    assert!(content("game").contains(";B[jj]"));
}

#[test]
fn redo_reverses_undo_until_something_is_played() {
    for (game, turns) in [("connect6", "9,9;0,0 0,1"), ("battleship", ";3,3;4,4")] {
        let frame = |lines| last_frame(&screen(game, &format!("{turns};{lines}"))).to_owned();
        assert_eq!(frame("undo;undo;redo;redo"), frame("board"));
        assert_eq!(frame("undo;undo;redo"), frame("undo"));
        assert_shows(&frame("undo;7,0;redo"), &["There is nothing to redo"]);
    }
}

#[test]
fn letter_cells_are_taken_always_and_shown_on_request() {
    let listed = screen("--two-players", "J10;i11k11;9 8;turns");
    assert_shows(&listed, &["  1. X 9,9 ", "  2. O 8,10 10,10\n  3. X 9,8\n"]);
    let letters = screen("--two-players --notation letters", "9,9;j10;i11 k11;turns");
    assert_shows(&letters, &["  a  b  c", "\n19 ", "j10 is taken", "played i11 k11", "1. X j10"]);
    let fleet = "p;a1-c1;d4;turns";
    let sea = screen("battleship --fleet 3 --side second --notation letters", fleet);
    assert_shows(&sea, &[" 1  #  #  #", "You fired at d4", "1. Bot ", "2. You d4", "3. Bot "]);
}

#[test]
fn swapping_hands_the_turn_to_the_bot_and_keeps_the_score_with_the_players() {
    let swapped = screen("connect6", "9,9;swap");
    assert_shows(last_frame(&swapped), &["Black (X): yukmok   White (O): You", "White (O), two"]);
    assert_eq!(last_frame(&swapped).matches("(X)").count(), 3);
    let twice = screen("tictactoe --two-players", "1;4;2;5;3;swap;1;4;2;5;3;y");
    assert_shows(&twice, &["Player 1 wins", "Player 2 wins! Score: Player 1 1, Player 2 1"]);
    assert_shows(last_frame(&twice), &["X: Player 2   O: Player 1"]);
}

#[test]
fn the_evaluation_runs_while_it_is_on_and_a_review_follows_the_game() {
    let flags = "tictactoe --two-players --playouts 100000";
    let screen = screen(flags, "1;eval;2;5;eval off;3;9;review;y");
    let (on, off) = screen.split_once("The evaluation is off.").unwrap();
    let won = "[XXXXXXXXXXXXXXXXXXXX] X has a forced win in";
    assert_shows(on, &["The evaluation is on.\n[XXXXXXXXXXOOOOOOOOOO] O has a draw", won, won]);
    assert!(!off.contains(" has a "));
    assert_shows(off, &["Player 1 wins!", "2. O  2 (1,0)      won  blunder", "Play again?", "X>"]);
}

#[test]
fn a_game_on_paper_is_told_shot_by_shot() {
    // A ship of 3 has two places in a row of 4.
    let lines = "1,0 miss;a1 miss;turns;undo;redo;2 0 hit;hit;sunk 2;sunk 3;y";
    assert_shows(
        &screen("--paper --size 4x1 --fleet 3", lines),
        &[
            " 0 50 99 99 50",
            "No layout explains miss at 1,0",
            " 0 (o)99 99 99",
            "1. 0,0 miss",
            " 0 50 99 99 50",
            " 0 (o)99 99 99",
            "The fleet has no ship of 2",
            "The fleet sank in 4 shots.",
            // The next game expects the ship where it lay in this one.
            " 0 33 99 99 67",
        ],
    );
}

/// `script` gives the program a terminal.
#[cfg(target_os = "linux")]
#[test]
fn arrow_keys_edit_a_line_and_recall_an_earlier_one() {
    let (up, left) = ("\x1b[A", "\x1b[D");
    let mut terminal = common::isolated("script");
    let program = format!("'{}' play connect6 --two-players", common::BINARY);
    terminal.args(["-qec", &program, "/dev/null"]).env("TERM", "xterm").env("NO_COLOR", "1");
    let screen = run(&mut terminal, format!("9,9\n{up}{left}1\n8,8\nturns\nq\n")).stdout.join("\n");
    assert_shows(&screen, &["9,19 is off the", "1. X 9,9 ", "2. O 8,8"]);
}

#[test]
fn colour_is_for_those_who_want_it() {
    let is_coloured = |no_color| {
        let mut command = yukmok("play tictactoe");
        let run = run(command.env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color), "5");
        run.stdout.concat().contains('\x1b')
    };
    assert_eq!((is_coloured(""), is_coloured("1")), (true, false));
}

#[test]
fn a_fleet_is_placed_by_hand_with_a_reason_for_each_refusal() {
    let ships = "0,0-4,0;6,6 down;0,0-3,3;0,0-2,0;0,0 down;0,1 across;7,7-7,4;undo;0,2 3,2;7,7 7,6";
    assert_shows(
        &screen("battleship --fleet 5,4,2 --touch no", &format!("p;{ships}")),
        &[
            "The ship would run off the board",
            "is not straight",
            "0,0-2,0 is 3 long, not 4",
            "0,0-0,3 overlaps another ship",
            "0,1-3,1 touches another ship",
            "Your sea",
            " 0  #  #  #  #  #  .  .  .\n",
            " 2  #  #  #  #  .  .  .  .\n",
        ],
    );
}

#[test]
fn battleship_is_played_to_its_end_and_again() {
    let every_cell: String = (0..64).map(|cell| format!("{},{};", cell % 8, cell / 8)).collect();
    let screen = screen("battleship", &format!(";0,0;{every_cell}y;s;;{every_cell}"));
    assert_shows(
        &screen,
        &[
            "You have fired at 0,0 already",
            "and sank a ship of",
            "Afloat: none",
            "yukmok wins! Score: You 0, yukmok 1, ties 0.",
            "Your fleet",
            "Score: You 0, yukmok 2, ties 0.",
        ],
    );
}

#[test]
fn the_heat_map_gives_each_cells_chance_and_undo_takes_a_shot_back() {
    // A ship of 3 has two places in a row of 4.
    assert_shows(&screen("battleship --size 4x1 --fleet 3", ";hint"), &[" 0 50 99 99 50 "]);
    let [undone, untouched] = [";3,3;undo", ";board"].map(|lines| screen("battleship", lines));
    assert_eq!(last_frame(&undone), last_frame(&untouched));
}

#[test]
fn the_help_gives_the_time_that_people_wait() {
    let help = attempt(Path::new("."), "--help", "").stdout.join("\n");
    assert_shows(&help, &["--time <S>", "for a hint [default: 3]"]);
    assert!(!help.contains("LimitTime"), "{help}");
}

#[test]
fn flags_that_cannot_be_met_are_refused_with_the_cause() {
    for (flags, cause) in [
        ("chess", "unknown game \"chess\""),
        ("--level 6", "use 1 (beginner) to 5 (full)"),
        ("--level 2 --player random", "a baseline has no levels"),
        ("tictactoe --blocks 5", "at most 4 blocks"),
        ("tictactoe --size 20", "must be 1 to 19"),
        ("connect6 -k 5", "connect6 takes no k"),
        ("battleship --two-players", "two people cannot hide"),
        ("connect6 --paper", "--paper is for battleship"),
        ("--resume nowhere.sgf", "nowhere.sgf"),
    ] {
        let run = attempt(Path::new("."), flags, "");
        assert!(run.status != Some(0) && run.stderr.contains(cause), "{flags}: {run:?}");
    }
}

#[test]
fn a_resumed_game_keeps_its_players_and_its_variations() {
    let folder = tempfile::tempdir().unwrap();
    let game = "(;PB[Pine]PW[Birch];B[JJ]C[centre](;W[IK];W[KK])(;W[AA];W[BB]))";
    fs::write(folder.path().join("game"), game).unwrap();
    fs::write(folder.path().join("list"), "j10 i11 k11").unwrap();
    let play = |file: &str, lines| {
        screen_in(folder.path(), &format!("--resume {file} --player classic"), lines)
    };
    assert_shows(
        &play("game", "save one;0,5 0,6;save two"),
        &["Birch played 8,10", "classic played"],
    );
    let [one, two] =
        ["one", "two"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap());
    assert_shows(&one, &["PB[Pine]PW[Birch]", "C[centre]", "(;W[AA];W[BB])"]);
    assert_shows(&two, &["PB[Pine]PW[Birch, then classic]"]);
    assert_shows(&play("list", ""), &["White played 8,10"]);
}

#[test]
fn a_refusal_spells_a_cell_as_it_was_typed() {
    let refusals = screen("--two-players --notation letters", "j10;9,9;J10;t1");
    assert_shows(&refusals, &["9,9 is taken", "J10 is taken", "t1 is off"]);
    assert_shows(&screen("tictactoe --two-players", "5;5"), &["5 is taken"]);
}
