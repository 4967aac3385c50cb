//! What the bot learns of Battleship opponents, and keeps between runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::thread;

use tempfile::TempDir;

use crate::battleship::Judge;
use crate::common::{Bot, exit_status, run, yukmok};

const USUAL_FLEET: &str = "0,7-4,7 7,0-7,3 2,2-2,4 3,2-4,2 6,6-7,6";
const SMALL_GAME: &str = "START battleship size=5 fleet=3,2 opponent=Ada\n";
const SMALL_FLEET: &str = "0,1-2,1 2,2-2,3";
const SMALL_FILE: &str = "battleship-5x5-Ada-be122b44a05be0f6.txt";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn bot(&self) -> Command {
        with_data_in(self.0.path())
    }

    fn files(&self) -> Vec<PathBuf> {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|file| file.unwrap().path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt")).collect()
    }

    fn games(&self) -> Vec<String> {
        let text: String =
            self.files().iter().map(|path| fs::read_to_string(path).unwrap()).collect();
        text.lines()
            .filter(|line| line.contains('|') && !line.starts_with('#'))
            .map(Into::into)
            .collect()
    }

    /// Holds the lock of the small game against Ada, as another bot would.
    fn lock(&self) -> fs::File {
        let file = fs::File::create(self.0.path().join(SMALL_FILE).with_extension("lock")).unwrap();
        file.lock().unwrap();
        file
    }

    /// Puts `contents` where the small game against Ada is kept.
    fn plant(&self, contents: &[u8]) -> PathBuf {
        let path = self.0.path().join(SMALL_FILE);
        fs::write(&path, contents).unwrap();
        path
    }
}

fn with_data_in(folder: &Path) -> Command {
    let mut bot = yukmok("");
    bot.arg("--data-dir").arg(folder);
    bot
}

fn revealed_games(games: usize) -> String {
    format!("{SMALL_GAME}REVEAL {SMALL_FLEET}\n").repeat(games)
}

fn reveal_a_game(bot: &mut Bot) {
    revealed_games(1).lines().for_each(|line| assert_eq!(bot.ask(line), "OK"));
}

fn shots_to_sink(bot: &mut Bot, options: &str, side: usize, fleet: &str) -> usize {
    let (mut judge, mut shots) = (Judge::start(bot, (options, (side as _, side as _), fleet)), 0);
    while !judge.is_over() {
        judge.ask_for_shot(bot);
        judge.tell_result(bot);
        shots += 1;
    }
    shots
}

fn usual_game(bot: &mut Bot, options: &str) -> usize {
    shots_to_sink(bot, options, 8, USUAL_FLEET)
}

#[test]
fn without_a_name_a_layout_is_learned_for_as_long_as_the_process_lasts() {
    let folder = Folder::new();
    let bot = &mut Bot::start(&mut folder.bot());
    let shots = [0; 4].map(|_| usual_game(bot, ""));
    assert_eq!(bot.ask("START tictactoe"), "OK");
    assert!(shots[0] > 16);
    assert_eq!(usual_game(bot, ""), 16);
    assert_eq!(folder.files(), [] as [PathBuf; 0]);
}

#[test]
fn a_kill_after_the_last_reply_loses_no_game_and_opponents_stay_apart() {
    let folder = Folder::new();
    // Dropping a bot kills it.
    let game = |options| usual_game(&mut Bot::start(&mut folder.bot()), options);
    let shots = ["opponent=Ada"; 5].map(game);
    assert_eq!((shots[4], folder.games().len()), (16, 5));
    assert_eq!(game("opponent=Bob"), shots[0]);
    assert_eq!(game("opponent=Ada touch=yes fleet=5,4,3,2,2 size=8x8"), 16);
}

#[test]
fn two_bots_share_a_folder() {
    let folder = Folder::new();
    thread::scope(|scope| {
        for _ in 0..2 {
            scope.spawn(|| assert_eq!(run(&mut folder.bot(), revealed_games(25)).stderr, ""));
        }
    });
    assert_eq!(folder.games().len(), 50);
}

#[test]
fn a_running_bot_learns_from_the_games_of_another() {
    let folder = Folder::new();
    let bot = &mut Bot::start(&mut folder.bot());
    assert_eq!(bot.ask("START battleship opponent=Ada"), "OK");
    run(
        &mut folder.bot(),
        format!("START battleship opponent=Ada\nREVEAL {USUAL_FLEET}\n").repeat(4),
    );
    assert_eq!(usual_game(bot, "opponent=Ada"), 16);
}

#[test]
fn a_lost_game_is_stored_reveal_amends_it_and_an_abandoned_one_is_not_stored() {
    let folder = Folder::new();
    let bot = &mut Bot::start(&mut folder.bot());
    let mut judge = Judge::start(bot, ("size=5 fleet=3,2 opponent=Ada", (5, 5), SMALL_FLEET));
    judge.ask_for_shot(bot);
    judge.tell_result(bot);
    (0..25).for_each(|cell| judge.fire(bot, (cell % 5, cell / 5)));
    assert_eq!(folder.games().len(), 1);
    assert_eq!(bot.ask(&format!("REVEAL {SMALL_FLEET}")), "OK");
    for line in [SMALL_GAME.trim(), "BEGIN", "RESULT hit", "TURN 0,0", SMALL_GAME.trim()] {
        assert!(!bot.ask(line).starts_with("ERROR"));
    }
    assert!(matches!(&folder.games()[..], [game] if game.contains(&format!("| {SMALL_FLEET} |"))));
}

#[test]
fn a_game_whose_last_hit_was_never_reported_is_stored_at_the_next_start() {
    let folder = Folder::new();
    let start = "START battleship size=4 fleet=2 opponent=Ada\n";
    run(&mut folder.bot(), format!("{start}BEGIN\nRESULT hit\nBEGIN\n{start}"));
    assert_eq!(folder.games().len(), 1);
}

#[test]
fn version_1_is_read_and_added_to() {
    let (folder, fixture) =
        (Folder::new(), include_str!("../fixtures/battleship-experience-v1.txt"));
    let windows = format!("\u{feff}{}", fixture.replace('\n', "\r\n"));
    for contents in
        [fixture.into(), windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>()]
    {
        let path = folder.plant(&contents);
        let bot = &mut Bot::start(&mut folder.bot());
        assert_eq!(shots_to_sink(bot, "size=5 fleet=3,2 opponent=Ada", 5, SMALL_FLEET), 5);
        assert!(fs::read_to_string(&path).unwrap().starts_with(&fixture.replace("\r\n", "\n")));
        assert!(folder.games().len() == fixture.lines().count() - 2);
    }
}

#[test]
fn an_unreadable_file_is_reported_once_and_kept() {
    let header = "yukmok battleship experience 1\nsize=5x5 fleet=3,2 touch=yes\n";
    for (contents, cause) in [
        (b"\xff\x00 some picture".to_vec(), "not Battleship experience"),
        (b"yukmok battleship experience 2\n".to_vec(), "it has version 2"),
        (header.replace("5x5", "6x6").into(), "it is not for size=5x5"),
        (format!("{header}01 | 0,0-2,0 0,0-0,1 | - |\n").into(), "line 3: the ships"),
        (format!("{header}01 | 0,0-2,0 0,").into(), "line 3: a game has four parts"),
        (vec![b'\n'; 5 << 20], "it is over"),
    ] {
        let folder = Folder::new();
        let path = folder.plant(&contents);
        let run = run(&mut folder.bot(), revealed_games(3));
        assert_eq!(run.stdout, ["OK"; 6]);
        assert!(run.stderr.contains(cause) && run.stderr.lines().count() == 1, "{}", run.stderr);
        assert!(fs::read(path).unwrap() == contents);
    }
}

#[test]
fn play_and_learning_go_on_where_nothing_can_be_written() {
    let folder = Folder::new();
    let not_a_folder = folder.0.path().join("file");
    fs::write(&not_a_folder, "").unwrap();
    let run = run(&mut with_data_in(&not_a_folder), revealed_games(5));
    assert_eq!(run.stdout, ["OK"; 10]);
    assert!(
        run.stderr.contains("play goes on") && run.stderr.lines().count() <= 2,
        "{}",
        run.stderr
    );
    let bot = &mut Bot::start(&mut with_data_in(&not_a_folder));
    assert_eq!([0; 5].map(|_| usual_game(bot, "opponent=Ada"))[4], 16);
}

#[test]
fn a_failed_write_is_made_up_for_at_the_next_game_or_at_the_end() {
    let folder = Folder::new();
    let (data, aside) = (folder.0.path(), folder.0.path().with_extension("aside"));
    let bot = &mut Bot::start(&mut folder.bot());
    let game_without_a_folder = |bot: &mut Bot| {
        fs::rename(data, &aside).unwrap();
        fs::write(data, "").unwrap();
        reveal_a_game(bot);
        fs::remove_file(data).unwrap();
        fs::rename(&aside, data).unwrap();
    };
    game_without_a_folder(bot);
    assert_eq!(folder.games().len(), 0);
    reveal_a_game(bot);
    assert_eq!(folder.games().len(), 2);
    game_without_a_folder(bot);
    bot.send("QUIT");
    assert_eq!((exit_status(&mut bot.child), folder.games().len()), (Some(0), 3));
}

#[test]
fn a_held_lock_holds_up_no_reply_and_the_games_follow_with_the_next_one() {
    let folder = Folder::new();
    let lock = folder.lock();
    let bot = &mut Bot::start(&mut folder.bot());
    (0..3).for_each(|_| reveal_a_game(bot));
    assert_eq!(folder.games().len(), 0);
    drop(lock);
    reveal_a_game(bot);
    assert_eq!(folder.games().len(), 4);
}

#[test]
fn no_game_is_lost_to_a_lock_that_outlasts_the_bot() {
    let folder = Folder::new();
    let lock = folder.lock();
    let other_fleet = "REVEAL 0,0-2,0 4,3-4,4\n";
    run(&mut folder.bot(), format!("{SMALL_GAME}{other_fleet}REVEAL {SMALL_FLEET}\nQUIT\n"));
    run(&mut folder.bot(), revealed_games(2));
    // This one is killed.
    reveal_a_game(&mut Bot::start(&mut folder.bot()));
    let bot = &mut Bot::start(&mut folder.bot());
    assert_eq!(shots_to_sink(bot, "size=5 fleet=3,2 opponent=Ada", 5, SMALL_FLEET), 5);
    drop(lock);
    bot.send("QUIT");
    assert_eq!(exit_status(&mut bot.child), Some(0));
    let games = folder.games();
    assert!(games.len() == 5 && games.iter().all(|game| game.contains(SMALL_FLEET)), "{games:?}");
}

#[test]
fn no_game_is_lost_when_there_is_no_time_to_store_it() {
    for ending in ["", "QUIT\n"] {
        let folder = Folder::new();
        let script = format!("LimitTime 0.000001\n{}{ending}", revealed_games(20));
        run(folder.bot().env_remove("YUKMOK_PLAYOUTS"), script);
        assert_eq!(folder.games().len(), 20);
        let left = fs::read_dir(folder.0.path()).unwrap().map(|file| file.unwrap().path());
        assert_eq!(left.filter(|path| path.extension().unwrap() == "new").count(), 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_folder_follows_the_convention_of_the_system() {
    for (variable, within) in [("HOME", ".local/share/yukmok"), ("XDG_DATA_HOME", "yukmok")] {
        let home = TempDir::new().unwrap();
        run(
            yukmok("").env("XDG_DATA_HOME", "relative").env(variable, home.path()),
            revealed_games(1),
        );
        assert!(home.path().join(within).join(SMALL_FILE).is_file(), "{variable}");
    }
}

#[test]
fn only_the_latest_thousand_games_are_kept() {
    let folder = Folder::new();
    let games: String =
        (0..1000).map(|id| format!("{id:016x} | 0,0-2,0 4,3-4,4 | - |\n")).collect();
    folder.plant(
        format!("yukmok battleship experience 1\nsize=5x5 fleet=3,2 touch=yes\n{games}").as_bytes(),
    );
    run(&mut folder.bot(), revealed_games(2));
    let games = folder.games();
    assert!(games.len() == 1000 && games[0].starts_with("0000000000000002"));
    assert!(games[999].contains(SMALL_FLEET));
}

#[test]
fn a_name_is_only_a_name() {
    let long = "n".repeat(5000);
    let names = [
        "../up", "a/b", "a\\b", "ab", "AB", "CON", ".", "육목", "a,", "YQ==", "a#b", "\"A B\"",
        &long,
    ];
    let folder = Folder::new();
    let game = |name: &&str| {
        format!("START battleship opponent={name} size=5 fleet=3,2\nREVEAL {SMALL_FLEET}\n")
    };
    let run = run(&mut folder.bot(), names.iter().map(game).collect::<String>());
    assert_eq!((run.stdout, run.stderr.as_str()), (vec!["OK".to_owned(); 2 * names.len()], ""));
    assert_eq!((folder.files().len(), folder.games().len()), (names.len(), names.len()));
}
