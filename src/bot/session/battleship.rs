//! Games of Battleship between the bot and a host's opponents.

use anyhow::{Context, Result, bail};

use super::{Action, Ending, Reply};
use crate::base::budget::Budget;
use crate::base::random;
use crate::base::time::Instant;
use crate::battleship::rules::{Answer, Cell, Chart, Fleet, Variant};
use crate::battleship::{Outcome, Series};
use crate::bot::experience::{self, Experience};
use crate::bot::settings::Settings;
use crate::inarow::drawing::draw_grid;
use crate::inarow::notation::{Notation, Point};
use crate::os::stderr;

/// How many opponents are kept in memory. A named one that is dropped comes back from its file.
const MOST_OPPONENTS: usize = 32;

/// It outlives other games, so that what it has learned lasts as long as the process.
#[derive(Default)]
pub struct BattleshipSession {
    /// The present one is last.
    opponents: Vec<Opponent>,
    /// How many there have been, so that each gets its own random numbers.
    met: u64,
}

/// One opponent on one board and fleet.
struct Opponent {
    name: Option<String>,
    series: Series,
    experience: Option<Experience>,
}

impl BattleshipSession {
    pub fn start(
        &mut self,
        variant: &Variant,
        name: Option<String>,
        settings: &Settings,
    ) -> Result<()> {
        let is_wanted = |it: &Opponent| it.name == name && it.series.variant() == variant;
        let mut opponent = match self.opponents.iter().position(is_wanted) {
            Some(index) => self.opponents.remove(index),
            None => {
                let random = random::seeded(settings.player.seed, self.met);
                let series = Series::new(variant, settings.player.battleship_name(), random)?;
                let stored_name = name.as_deref().filter(|_| !settings.is_replay);
                let experience = stored_name.and_then(|name| experience(name, variant, settings));
                self.met += 1;
                Opponent { name, series, experience }
            }
        };
        opponent.next_game();
        self.opponents.push(opponent);
        if self.opponents.len() > MOST_OPPONENTS {
            // A named opponent is dropped first, since its games can be read back from its file.
            let mut earlier = self.opponents[..MOST_OPPONENTS].iter();
            let oldest_named = earlier.position(|it| it.name.is_some());
            self.opponents.remove(oldest_named.unwrap_or(0));
        }
        Ok(())
    }

    pub fn act(&mut self, action: Action, budget: Budget, notation: Notation) -> Result<Reply> {
        let opponent = self.opponents.last_mut().context("no game has begun")?;
        opponent.act(action, budget, notation).inspect(|_| opponent.save(budget))
    }
}

impl Opponent {
    fn next_game(&mut self) {
        self.series.next_game();
        self.save(Budget::until(Instant::now()));
        let stored = self.experience.iter_mut().flat_map(Experience::start_game);
        stored.for_each(|game| self.series.learn(&game));
    }

    fn save(&mut self, budget: Budget) {
        if let (Some(game), Some(experience)) = (self.series.take_unsaved(), &mut self.experience) {
            experience.save(&game, budget);
        }
    }

    fn act(&mut self, action: Action, budget: Budget, notation: Notation) -> Result<Reply> {
        let series = &mut self.series;
        if let Some(outcome) = series.outcome()
            && matches!(action, Action::Begin | Action::Analyze(_))
        {
            return Ok(Reply::Over(match outcome {
                Outcome::Won => Ending::Win,
                Outcome::Lost => Ending::Loss,
            }));
        }
        Ok(match action {
            Action::Board => Reply::Drawing(draw(series, notation)),
            Action::Place => Reply::Fleet(series.place().clone()),
            Action::Begin => Reply::Shot(series.aim(budget)?),
            Action::Turn(points) => {
                let [Point::At { x, y }] = points[..] else {
                    bail!("a shot is one cell: write x,y")
                };
                Reply::Answer(series.take_shot(series.variant().board().cell(x, y)?)?)
            }
            Action::Result(chosen, answer) => {
                series.take_result(chosen, answer, budget).map(|()| Reply::Ok)?
            }
            Action::Analyze(query) => {
                let asked = Instant::now();
                let mut shots = series.analyze(budget)?;
                shots.truncate(query.top);
                Reply::Shots(shots, asked.elapsed())
            }
            Action::Undo => series.undo().map(|()| Reply::Ok)?,
            Action::Reveal(ships) => series.reveal(&ships).map(|()| Reply::Ok)?,
            _ => bail!("that is not a command of Battleship"),
        })
    }
}

fn experience(name: &str, variant: &Variant, settings: &Settings) -> Option<Experience> {
    let folder = settings.data_dir.clone().or_else(experience::default_folder);
    if folder.is_none() {
        stderr::write("there is no data folder, so nothing is stored: name one with --data-dir");
    }
    Some(Experience::new(&folder?, name, variant))
}

/// Both seas: `o` is a miss, `x` a hit, `X` a hit that sank a ship, and `#` a ship of ours.
fn draw(series: &Series, notation: Notation) -> String {
    let board = series.variant().board();
    let sea = |chart: &Chart, fleet: Option<&Fleet>| {
        draw_grid(board.width(), board.height(), notation, |x, y| {
            let cell = Cell { x: x as u8, y: y as u8 };
            match chart.answer(cell) {
                Some(Answer::Miss) => 'o',
                Some(Answer::Hit) => 'x',
                Some(Answer::Sunk(_)) => 'X',
                None if fleet.is_some_and(|fleet| fleet.ship_at(cell).is_some()) => '#',
                None => '.',
            }
        })
    };
    let ours = series.defence().map(|ours| sea(ours.chart(), Some(ours.fleet())));
    let ours = ours.unwrap_or_else(|| "(not placed yet)".to_owned());
    format!("The opponent's sea\n{}\nThe bot's sea\n{ours}", sea(series.attack(), None))
}
