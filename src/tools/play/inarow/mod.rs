//! A sitting of Connect6 or tic-tac-toe.

mod help;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rand::seq::IteratorRandom;

pub use help::describe_rules;

use super::args::{Args, Side};
use super::console::Console;
use super::opponent;
use super::score::{PERSON, Score};
use super::table::{OTHER_COMMANDS, Table, converse};
use crate::base::random::{self, Random};
use crate::base::text::quoted;
use crate::bot::players;
use crate::bot::settings::Settings;
use crate::inarow::notation::{Point, cells_of};
use crate::inarow::player::Player;
use crate::inarow::rules::{Cell, Color, Game, Kind, Outcome, Variant, Verdict};
use crate::tools::diagram::{self, STRONG, paint};
use crate::tools::records::{self, Record};

struct InarowTable<'a> {
    args: &'a Args,
    settings: &'a Settings,
    game: Game,
    bot: Box<dyn Player>,
    /// Gives the hints, at full strength.
    adviser: Box<dyn Player>,
    /// The bot's side, unless two people play.
    bot_side: Option<Color>,
    /// Without the game on the board, which `undo` can still reopen.
    score: Score,
    /// The file that `save` may replace without asking.
    own_file: Option<PathBuf>,
    random: Random,
}

/// Plays games until the person leaves.
pub fn play(console: &mut Console, args: &Args, settings: &Settings) -> Result<()> {
    let variant = settings.game.variant()?;
    let mut table = InarowTable {
        args,
        settings,
        game: Game::new(variant),
        bot: players::create(variant, &settings.player)?,
        adviser: players::create(variant, &settings.player.named(players::BEST))?,
        bot_side: None,
        score: Score::default(),
        own_file: None,
        random: random::seeded(settings.player.seed, 2),
    };
    match &args.resume {
        Some(path) => table.load(path)?,
        None => table.restart(variant, args.blocks.unwrap_or(0))?,
    }
    converse(&mut table, console)
}

impl Table for InarowTable<'_> {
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

    fn rules(&self) -> String {
        help::rules(self.game.variant())
    }

    fn go_on(&mut self, console: &mut Console) -> Result<()> {
        if self.game.outcome().is_none() && self.bot_side == Some(self.game.mover()) {
            if console.is_attended() && self.game.variant().cells().len() > 9 {
                console.say(format_args!("{}\nThinking...", self.picture(&[])))?;
            }
            let turn = self.bot.choose(&self.game, opponent::budget(self.settings)).turn;
            self.game.play_turn(&turn)?;
        }
        console.say(format_args!("{}\n{}", self.picture(&[]), self.news()))
    }

    /// Plays all of the stones or none.
    fn play(&mut self, points: &[Point]) -> Result<()> {
        let (cells, left) = (cells_of(points, self.game.variant())?, self.game.stones_left());
        ensure!(cells.len() <= left, "you have {} to play, not {}", stones(left), cells.len());
        // A winning stone needs no spare one.
        if cells.len() == left || self.game.judge(&cells) == Some(Verdict::Win) {
            self.game.play_turn(&cells)
        } else {
            self.game.play_stone(cells[0])
        }
    }

    fn undo(&mut self) -> Result<()> {
        let mut game = self.game.clone();
        loop {
            game.undo().ok().context("you have no turn to take back")?;
            if self.bot_side != Some(game.mover()) {
                self.game = game;
                return Ok(());
            }
        }
    }

    fn hint(&mut self, console: &mut Console) -> Result<()> {
        let decision = self.adviser.choose(&self.game, opponent::budget(self.settings));
        let best = decision.analysis.as_ref().and_then(|analysis| analysis.candidates.first());
        let outlook = best.map_or(String::new(), |best| {
            format!(" ({})", crate::tools::wording::outlook(best.win_chance, best.forced))
        });
        let (picture, cells) = (
            self.picture(&decision.turn),
            diagram::name_turn(&self.game, &decision.turn, self.settings.notation),
        );
        console.say(format_args!("{picture}\nHint: {cells}{outlook}."))
    }

    fn play_again(&mut self, _: &mut Console) -> Result<()> {
        let score = self.score_with_this_game();
        let blocks = self.args.blocks.unwrap_or(self.game.board().blocks().len());
        self.restart(self.game.variant(), blocks.min(most_blocks(self.game.variant())))?;
        self.score = score;
        Ok(())
    }

    fn can_save(&self) -> bool {
        has_records(self.game.variant())
    }

    fn save(&mut self, path: &Path, console: &mut Console) -> Result<()> {
        let names = Color::ALL.map(|color| self.name(color));
        let sgf = records::to_sgf(
            &Record::new(self.game.clone(), [&names[0], &names[1]]),
            Default::default(),
        )?;
        let name = quoted(&path.to_string_lossy());
        let foreign = path.is_file() && self.own_file.as_deref() != Some(path);
        if foreign && !console.confirm(&format!("{name} exists. Replace it?"), false)? {
            return console.say("Not saved.");
        }
        fs::write(path, sgf).with_context(|| format!("cannot write {name}"))?;
        self.own_file = Some(path.to_owned());
        console.say(format_args!("Saved to {name}."))
    }

    fn load(&mut self, path: &Path) -> Result<()> {
        ensure!(self.can_save(), "only Connect6 games are resumed");
        let options = records::Options { game: self.settings.game.clone(), ..Default::default() };
        let Record { game, names, .. } =
            records::load(path, &options).context("cannot load")?.record;
        ensure!(has_records(game.variant()), "there is no Connect6 game in {}", path.display());
        self.score = self.score_with_this_game();
        let was_person = |color: &Color| names[color.index()].as_deref() == Some(PERSON);
        let saved_side = Color::ALL.into_iter().find(was_person);
        let side = saved_side.unwrap_or_else(|| self.wanted_side_or(game.mover()));
        self.seat(side);
        self.game = game;
        self.own_file = None;
        Ok(())
    }
}

impl InarowTable<'_> {
    fn restart(&mut self, variant: Variant, blocks: usize) -> Result<()> {
        let most = most_blocks(variant);
        ensure!(blocks <= most, "this board takes at most {most} blocks, not {blocks}");
        let blocks = variant.cells().into_iter().choose_multiple(&mut self.random, blocks);
        self.game = Game::from_cells(variant, &blocks, &[])?;
        self.own_file = None;
        let kept = self.bot_side.map_or(Color::Black, |bot_side| !bot_side);
        let side = self.wanted_side_or(kept);
        self.seat(side);
        Ok(())
    }

    fn wanted_side_or(&mut self, usual: Color) -> Color {
        self.args.side.map_or(usual, |side: Side| side.color(&mut self.random))
    }

    /// Gives the person this side.
    fn seat(&mut self, side: Color) {
        self.bot_side = (!self.args.two_players).then_some(!side);
    }

    fn name(&self, color: Color) -> String {
        match self.bot_side {
            Some(side) if side == color => opponent::name(self.settings),
            Some(_) => PERSON.to_owned(),
            None => format!("Player {}", color.index() + 1),
        }
    }

    /// The person, or the first of two, holds the score's first seat.
    fn seats(&self) -> [Color; 2] {
        let second = self.bot_side.unwrap_or(Color::White);
        [!second, second]
    }

    fn score_with_this_game(&self) -> Score {
        match self.game.outcome() {
            Some(Outcome::Won(color)) => {
                self.score.after(Some(usize::from(color == self.seats()[1])))
            }
            Some(Outcome::Draw) => self.score.after(None),
            None => self.score,
        }
    }

    fn picture(&self, suggested: &[Cell]) -> String {
        let [black, white] = Color::ALL
            .map(|color| format!("{}: {}", diagram::side(&self.game, color), self.name(color)));
        let title = paint(STRONG, crate::tools::wording::title(self.game.variant()));
        format!(
            "\n{title}   {black}   {white}\n{}",
            diagram::board(&self.game, suggested, self.settings.notation)
        )
    }

    /// The one line under the board.
    fn news(&self) -> String {
        let game = &self.game;
        let result = match game.outcome() {
            Some(Outcome::Draw) => "It is a tie.".to_owned(),
            Some(Outcome::Won(color)) => {
                let verb = if self.bot_side == Some(!color) { "win" } else { "wins" };
                let cause = match color == game.mover() {
                    true => format!(": {} in a row loses.", game.deciding_cells().len()),
                    false => "!".to_owned(),
                };
                format!("{} {verb}{cause}", self.name(color))
            }
            None => return self.last_turn(),
        };
        let [first, second] = self.seats().map(|color| self.name(color));
        let score = self.score_with_this_game().describe([&first, &second]);
        format!("{} {score}", paint(STRONG, result))
    }

    fn last_turn(&self) -> String {
        let game = &self.game;
        match game.turns() {
            _ if !game.pending().is_empty() => "One more stone.".to_owned(),
            [_, .., last] => {
                format!(
                    "{} played {}.",
                    self.name(!game.mover()),
                    diagram::name_turn(game, last, self.settings.notation)
                )
            }
            _ => format!("{} {OTHER_COMMANDS}", help::how_to_move(game.variant())),
        }
    }
}

fn stones(count: usize) -> &'static str {
    if count == 1 { "one stone" } else { "two stones" }
}

fn has_records(variant: Variant) -> bool {
    match variant.kind() {
        Kind::Connect6 => true,
        Kind::TicTacToe => false,
    }
}

fn most_blocks(variant: Variant) -> usize {
    variant.cells().len() / 2
}
