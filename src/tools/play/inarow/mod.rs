//! A sitting of Connect6 or tic-tac-toe.

mod screen;
mod seats;

use std::mem;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use rand::seq::IteratorRandom;

use super::args::{Args, SideChoice};
use super::command::{InarowCommand, typed_cells};
use super::console::Console;
use super::opponent::{self, PERSON};
use super::sitting::{Sitting, converse};
use crate::base::random::{self, Random};
use crate::base::text::quoted;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::inarow::drawing::mark;
use crate::inarow::player::{Candidate, Player};
use crate::inarow::rules::{Color, Game, Kind, Turn};
use crate::os::interrupt;
use crate::os::output::Output;
use crate::tools::records::{self, Record, SGF, Spelling};
use crate::tools::review::{self, Allowance, Analyst, Backwards};
use crate::tools::terminal::{self, diagram};
use crate::tools::wording;
use seats::Seats;

/// The running evaluation must not keep a person waiting.
const EVALUATION_TIME: Duration = Duration::from_millis(300);

struct InarowSitting<'a> {
    args: &'a Args,
    settings: &'a Settings,
    game: Game,
    /// The game before each `undo` that `redo` can still reverse.
    undone: Vec<Game>,
    seats: Seats,
    bot: Box<dyn Player>,
    /// Hints use a player of their own. In the bot's tree, they would make a low level stronger.
    analyst: Analyst,
    is_evaluating: bool,
    /// The file that this game was last saved to, which `save` replaces without asking.
    saved_to: Option<PathBuf>,
    random: Random,
}

/// Plays games until the person leaves.
pub fn play(console: &mut Console, args: &Args, settings: &Settings) -> Result<()> {
    ensure!(!args.paper, "--paper is for battleship");
    let (variant, memory_mb) = (settings.game.variant()?, settings.player.memory_mb.div_ceil(2));
    let options = players::Options { memory_mb, ..settings.player.clone() };
    let mut sitting = InarowSitting {
        args,
        settings,
        game: Game::new(variant),
        undone: Vec::new(),
        seats: Seats::new((!args.two_players).then(|| opponent::name(settings))),
        bot: players::create(variant, &options)?,
        analyst: Analyst::new(variant, &options)?.stopped_by(&interrupt::RAISED),
        is_evaluating: args.eval,
        saved_to: None,
        random: random::seeded(settings.player.seed, 2),
    };
    match &args.resume {
        Some(path) => sitting.load(path, console)?,
        None => {
            sitting.restart(args.blocks.unwrap_or(0), args.side.unwrap_or(SideChoice::First))?
        }
    }
    loop {
        converse(&mut sitting, console)?;
        let side = args.side.filter(|side| matches!(side, SideChoice::Random));
        sitting.next_game(side.unwrap_or(SideChoice::of(sitting.seats.first)))?;
    }
}

impl Sitting for InarowSitting<'_> {
    fn is_over(&self) -> bool {
        self.game.outcome().is_some()
    }

    fn prompt(&self) -> String {
        let side = diagram::side(&self.game, self.game.mover());
        match self.game.variant().kind() {
            Kind::Connect6 => format!("{side}, {}> ", stones(self.game.stones_left())),
            Kind::TicTacToe => format!("{side}> "),
        }
    }

    fn help(&self) -> String {
        screen::help(self.game.variant(), self.settings.notation)
    }

    fn go_on(&mut self, console: &mut Console) -> Result<()> {
        let notation = self.settings.notation;
        if !self.is_over() && self.seats.is_bot(self.game.mover()) {
            if console.is_attended() && self.game.variant().cells().len() > 9 {
                console.say(screen::picture(&self.game, &self.seats, &[], notation))?;
                console.say("Thinking...")?;
            }
            let turn = self.bot.choose(&self.game, opponent::budget(self.settings)).turn;
            // Ctrl-C has hurried the bot, and must not spoil the evaluation too.
            interrupt::clear();
            self.game.play_turn(&turn)?;
            self.undone.clear();
        }
        console.say(screen::picture(&self.game, &self.seats, &[], notation))?;
        console.say(screen::news(&self.game, &self.seats, notation))?;
        if self.is_over() && console.is_attended() {
            console.say("Type review to have every turn scored.")?;
        }
        self.evaluate(console)
    }

    /// Plays all of the stones or none.
    fn play(&mut self, line: &str) -> Result<()> {
        let cells = records::parse_typed(&typed_cells(line)?, self.game.variant())?;
        let (count, left) = (cells.len(), self.game.stones_left());
        ensure!((1..=left).contains(&count), "you have {} to play, not {count}", stones(left));
        if count == left {
            self.game.play_turn(&cells)?;
        } else {
            self.game.play_stone_or_win(cells[0])?;
        }
        self.undone.clear();
        Ok(())
    }

    fn undo(&mut self) -> Result<()> {
        let mut game = self.game.clone();
        loop {
            game.undo().ok().context("you have no turn to take back")?;
            if !self.seats.is_bot(game.mover()) {
                self.undone.push(mem::replace(&mut self.game, game));
                return Ok(());
            }
        }
    }

    fn redo(&mut self) -> Result<()> {
        self.game = self.undone.pop().context("there is nothing to redo")?;
        Ok(())
    }

    fn turns(&self) -> Vec<String> {
        let (game, notation) = (&self.game, self.settings.notation);
        let line = |(index, turn): (usize, &Turn)| {
            format!("{} {}", mark(game.mover_of(index)), diagram::name_turn(game, turn, notation))
        };
        game.turns_so_far().enumerate().map(line).collect()
    }

    fn hint(&mut self, console: &mut Console) -> Result<()> {
        let effort = Allowance::of(self.settings, opponent::THINKING_TIME);
        let best = self.analyst.best(&self.game, effort).context("there is no turn to suggest")?;
        let (Candidate { line, win_chance, forced, .. }, notation) = (best, self.settings.notation);
        console.say(screen::picture(&self.game, &self.seats, &line[0], notation))?;
        let turn = diagram::name_turn(&self.game, &line[0], notation);
        console.say(format_args!("Hint: {turn} ({}).", wording::outlook(win_chance, forced)))
    }

    fn obey(&mut self, command: InarowCommand, console: &mut Console) -> Result<()> {
        match command {
            InarowCommand::Swap if self.is_over() => {
                self.next_game(SideChoice::of(!self.seats.first))?
            }
            InarowCommand::Swap => self.seats.first = !self.seats.first,
            InarowCommand::Load(path) => self.load(&path, console)?,
            InarowCommand::Save(path, spelling) => return self.save(path, spelling, console),
            InarowCommand::Eval(wanted) => {
                self.is_evaluating = wanted.unwrap_or(!self.is_evaluating);
                let state = if self.is_evaluating { "on" } else { "off" };
                console.say(format_args!("The evaluation is {state}."))?;
                return self.evaluate(console);
            }
            InarowCommand::Review => return self.review(console),
        }
        self.go_on(console)
    }
}

impl InarowSitting<'_> {
    fn next_game(&mut self, side: SideChoice) -> Result<()> {
        let blocks = self.args.blocks.unwrap_or(self.game.board().blocks().len());
        self.restart(blocks.min(self.most_blocks()), side)
    }

    fn restart(&mut self, blocks: usize, side: SideChoice) -> Result<()> {
        let (variant, most) = (self.game.variant(), self.most_blocks());
        ensure!(blocks <= most, "this board takes at most {most} blocks, not {blocks}");
        let blocks = variant.cells().into_iter().choose_multiple(&mut self.random, blocks);
        let first = side.color(&mut self.random);
        self.replace_game(Game::from_cells(variant, &blocks, &[])?, first);
        Ok(())
    }

    fn most_blocks(&self) -> usize {
        self.game.variant().cells().len() / 2
    }

    /// Asks before it replaces a file, unless this game was last saved there.
    fn save(&mut self, path: PathBuf, spelling: Spelling, console: &mut Console) -> Result<()> {
        let sgf = records::to_sgf(&self.seats.record(&self.game), spelling)?;
        let name = quoted(&path.to_string_lossy());
        let output = Output::claim(&path, SGF, None::<&Path>).context("cannot save")?;
        let is_foreign = path.is_file() && self.saved_to.as_ref() != Some(&path);
        if is_foreign && !console.confirm(&format!("{name} exists. Replace it?"), false)? {
            return console.say("Not saved.");
        }
        output.write(sgf)?;
        self.saved_to = Some(path);
        console.say(format_args!("Saved to {name}."))
    }

    /// The person gets the side that was theirs in the file, or the flag's, or the one to move.
    fn load(&mut self, path: &Path, console: &mut Console) -> Result<()> {
        let is_connect6 = |game: &Game| game.variant().kind() == Kind::Connect6;
        ensure!(is_connect6(&self.game), "only Connect6 games are resumed");
        let options = records::Options { game: self.settings.game.clone(), ..Default::default() };
        let record = records::load(path, &options).context("cannot load")?.record;
        let Record { game, names, stated, caveat, .. } = record.clone();
        ensure!(is_connect6(&game), "there is no Connect6 game in {}", path.display());
        let was_person = |color: &Color| names[color.index()].as_deref() == Some(PERSON);
        let saved = Color::ALL.into_iter().find(was_person).map(SideChoice::of);
        let side = saved.or(self.args.side).unwrap_or(SideChoice::of(game.mover()));
        let first = if self.seats.has_bot() { side.color(&mut self.random) } else { Color::Black };
        self.replace_game(game, first);
        self.seats.loaded = Some(record);
        let stated = stated.map(|stated| format!("{stated}, but you may play on."));
        stated.into_iter().chain(caveat).try_for_each(|remark| console.say(remark))
    }

    fn replace_game(&mut self, game: Game, first: Color) {
        self.seats.count(&self.game);
        (self.game, self.seats.first) = (game, first);
        (self.undone, self.saved_to, self.seats.loaded) = Default::default();
    }

    fn evaluate(&mut self, console: &mut Console) -> Result<()> {
        let effort =
            self.settings.playouts.map_or(Allowance::Time(EVALUATION_TIME), Allowance::Playouts);
        match self.is_evaluating.then(|| self.analyst.best(&self.game, effort)).flatten() {
            Some(best) => console.say(screen::evaluation(&self.game, &best)),
            None => Ok(()),
        }
    }

    /// `--time` is the bot's, and far too long for each turn of a review.
    fn review(&mut self, console: &mut Console) -> Result<()> {
        let (game, count) = (&self.game, self.game.turns().len());
        ensure!(count > 0, "there is no turn to review");
        let effort =
            self.settings.playouts.map_or(Allowance::Time(Allowance::REVIEW), Allowance::Playouts);
        let bar = terminal::review::progress_bar(count, "turns");
        let turns =
            review::in_order(bar.wrap_iter(Backwards::new(game).steps(&mut self.analyst, effort)));
        ensure!(!turns.is_empty(), "the review was interrupted");
        let text = terminal::review::timeline(game, &turns, self.settings.notation);
        console.say(format_args!("\n{text}"))
    }
}

fn stones(count: usize) -> &'static str {
    if count == 1 { "one stone" } else { "two stones" }
}
