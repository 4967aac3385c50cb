//! The page's requests, which are JSON, and who answers each. They may change in any release.

use std::any::Any;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::battle::Battle;
use super::line::{GameLine, Start};
use super::position;
use super::review::{Attempt, Reviewer};
use super::search::{Searcher, Slice};
use super::solve::Proving;
use super::study::{Study, Upload};
use crate::base::random::{self, Random};
use crate::base::text::Notation;
use crate::bot::game_request::GameKind;
use crate::bot::level::Level;
use crate::bot::players::Options;
use crate::bot::settings::Settings;
use crate::connect6::book::Book;
use crate::inarow::rules::{Cell, RuleSet};
use crate::tools::matches::openings::add_random_blocks;
use crate::tools::wording;

#[derive(Deserialize)]
struct Message {
    /// How cells are written in texts for people.
    notation: String,
    query: Option<Query>,
    search: Option<Search>,
}

/// These are quick, and never wait for a search.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Query {
    About {},
    /// The start of a game, with this many random blocks.
    Begin {
        start: Start,
        blocks: usize,
    },
    Position(GameLine),
    /// The games of a file.
    List(Upload),
    Open(Upload),
    Save(Study),
    Battle(Battle),
}

/// These run one at a time.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Search {
    Choose {
        line: GameLine,
        effort: Slice,
        level: String,
        /// Starts the player afresh, so that its turn can be repeated.
        seed: Option<u64>,
    },
    Analyze {
        line: GameLine,
        effort: Slice,
        top: u8,
    },
    Threat {
        line: GameLine,
        effort: Slice,
    },
    Solve {
        line: GameLine,
        effort: Slice,
    },
    /// One more turn of the review of a game.
    Review {
        line: GameLine,
        effort: Slice,
    },
    /// Whether another turn in the place of a labelled one is right.
    Retry {
        line: GameLine,
        effort: Slice,
        attempt: Attempt,
    },
    Aim {
        battle: Battle,
        effort: Slice,
        level: String,
    },
    Heat {
        battle: Battle,
        effort: Slice,
    },
}

/// The record that the command line names.
#[derive(Serialize)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Answers the page's requests, in the server and in WebAssembly alike.
pub struct Backend {
    settings: Settings,
    file: Option<File>,
    book: Option<Arc<Book>>,
    random: Mutex<Random>,
    slot: Mutex<Slot>,
}

/// Keeps the last search's player, prover or reviewer for the next slice. It holds only one of them
/// at a time, so that together they stay within `--memory`.
#[derive(Default)]
struct Slot(Option<Box<dyn Any + Send>>);

impl Slot {
    /// Does the `work` with what the slot holds if that `suits`, or else with a new one from `make`.
    fn with<T: Any + Send>(
        &mut self,
        suits: impl FnOnce(&T) -> bool,
        make: impl FnOnce() -> Result<T>,
        work: impl FnOnce(&mut T) -> Result<Value>,
    ) -> Result<Value> {
        // It is out of the slot meanwhile, so a panic leaves nothing half done.
        let kept = self.0.take().and_then(|kept| kept.downcast().ok()).filter(|kept| suits(kept));
        let mut tool = kept.map_or_else(|| make().map(Box::new), Ok)?;
        let reply = work(&mut tool);
        self.0 = Some(tool);
        reply
    }
}

impl Backend {
    pub fn new(settings: Settings, file: Option<File>) -> Result<Self> {
        let random = random::seeded(settings.player.seed, 0).into();
        let book = settings.player.load_book()?;
        Ok(Self { settings, file, book, random, slot: Mutex::default() })
    }

    /// A request that fails is answered with its `error`.
    pub fn answer(&self, request: &[u8]) -> String {
        let reply = self.dispatch(request);
        reply.unwrap_or_else(|error| json!({ "error": format!("{error:#}") })).to_string()
    }

    fn dispatch(&self, request: &[u8]) -> Result<Value> {
        let Message { notation, query, search } = serde_json::from_slice(request)?;
        let notation = notation.parse()?;
        match query {
            Some(query) => self.query(query, notation),
            None => self.search(search.context("the request asks nothing")?, notation),
        }
    }

    fn query(&self, query: Query, notation: Notation) -> Result<Value> {
        let respelled = |error| anyhow::anyhow!(notation.respell(&format!("{error:#}")));
        match query {
            Query::About {} => Ok(about(&self.settings, self.file.as_ref())),
            Query::Begin { start, blocks } => {
                let mut game = start.game()?;
                add_random_blocks(&mut game, blocks, Cell::MAX_SIDE, &mut self.random())?;
                Ok(json!({ "start": Start::of(&game) }))
            }
            Query::Position(line) => {
                Ok(position::describe(&line.game().map_err(respelled)?, self.book.as_deref()))
            }
            Query::List(upload) => upload.list(),
            Query::Open(upload) => upload.open(),
            Query::Save(study) => Ok(json!({ "sgf": study.to_sgf()? })),
            Query::Battle(battle) => battle.describe(&mut self.random()).map_err(respelled),
        }
    }

    fn search(&self, search: Search, notation: Notation) -> Result<Value> {
        let mut slot = self.slot.lock().unwrap_or_else(PoisonError::into_inner);
        let mut options = Options { seed: self.random().random(), ..self.settings.player.clone() };
        if let Search::Choose { seed: Some(seed), .. } = search {
            (*slot, options.seed) = (Slot::default(), seed);
        }
        let options = &options;
        let mut searching = |line: GameLine, level, work: &dyn Fn(&mut Searcher, _) -> Value| {
            let game = line.open_game()?;
            slot.with(
                |kept: &Searcher| kept.suits(&game, level),
                || Searcher::new(&game, level, options),
                |searcher| Ok(work(searcher, game.clone())),
            )
        };
        match search {
            Search::Choose { line, effort, level, .. } => {
                searching(line, Some(level.parse()?), &|it, game| it.choose(&game, effort))
            }
            Search::Analyze { line, effort, top } => {
                searching(line, None, &|it, game| it.analyze(&game, effort, top.into()))
            }
            Search::Threat { line, effort } => {
                searching(line, None, &|it, game| it.threat(game, effort))
            }
            Search::Solve { line, effort } => {
                let game = line.open_game()?;
                slot.with(
                    |kept: &Proving| kept.covers(&game),
                    || Proving::new(&game, options),
                    |proving| proving.advance(&game, effort),
                )
            }
            Search::Review { line, effort } => {
                let game = line.game()?;
                slot.with(
                    |kept: &Reviewer| kept.is_at_work_on(&game),
                    || Reviewer::new(&game, options),
                    |reviewer| Ok(reviewer.step(effort, notation)),
                )
            }
            Search::Retry { line, effort, attempt } => {
                *slot = Slot::default();
                attempt.judge(&line.open_game()?, effort, options, notation)
            }
            Search::Aim { battle, effort, level } => {
                battle.aim(level.parse()?, effort, &mut self.random())
            }
            Search::Heat { battle, effort } => battle.heat(effort, &mut self.random()),
        }
    }

    /// A generator of its own for one request.
    fn random(&self) -> Random {
        Random::from_rng(&mut *self.random.lock().unwrap_or_else(PoisonError::into_inner))
    }
}

/// What the page is told as it starts.
fn about(settings: &Settings, file: Option<&File>) -> Value {
    let (game, player) = (&settings.game, &settings.player);
    let size = game.size.map(|size| format!("{}x{}", size.width, size.height));
    let rule_set = |rules: RuleSet| json!({ "name": rules.name(), "description": wording::describe_rules(rules) });
    let (version, threads) =
        (env!("CARGO_PKG_VERSION"), wording::counted(player.threads, "thread"));
    json!({
        "engine": format!("yukmok {version}, on {threads} and within {} MB.", player.memory_mb),
        "levels": Level::ALL.map(Level::name),
        "ruleSets": RuleSet::ALL.map(rule_set),
        "defaults": {
            "game": game.kind().name(),
            "size": size,
            "rules": game.rules.unwrap_or(RuleSet::Standard).name(),
            "opponent": player.level.unwrap_or(Level::Medium).name(),
        },
        // With these, the page begins a game instead of going on with its last one.
        "namesGame": (["game", "size", "rules", "level"].iter().any(|name| settings.is_flag(name))),
        // For a record that does not state them.
        "assumed": { "game": game.kind.map(GameKind::name), "size": size, "rules": game.rules.map(RuleSet::name) },
        "file": file,
    })
}
