//! The reviews of all the games of a file, summed up for each player.

use std::collections::BTreeMap;

use anyhow::Result;
use indicatif::ProgressBar;

use super::findings::{Defeat, Findings, Scope};
use crate::bot::players;
use crate::inarow::rules::{Color, Outcome};
use crate::tools::records::{Collection, Loaded};
use crate::tools::review::{Cause, Effort, ReviewedTurn};
use crate::tools::terminal::review::progress_bar;

pub struct Survey {
    /// By their numbers. After Ctrl-C some are missing.
    pub games: Vec<Findings>,
    /// The number of each game that could not be read, and the cause.
    pub unread: Vec<(usize, String)>,
    pub games_in_file: usize,
}

/// One player's share of a survey.
#[derive(Default)]
pub struct Player<'a> {
    pub games: usize,
    pub won: usize,
    pub drawn: usize,
    pub defeats: Vec<(&'a Findings, Defeat<'a>)>,
    pub turns: Vec<&'a ReviewedTurn>,
}

impl Survey {
    pub fn gather(
        collection: &Collection,
        effort: Effort,
        top: usize,
        player: &players::Options,
    ) -> Result<Self> {
        let (mut games, mut unread, games_in_file) = (Vec::new(), Vec::new(), collection.len());
        let bar = progress_bar(games_in_file, "games");
        for (number, record) in bar.wrap_iter(collection.games()) {
            let loaded = match record {
                Ok(record) => Loaded { record, number, games_in_file },
                Err(error) => {
                    unread.push((number, format!("{error:#}")));
                    continue;
                }
            };
            let scope = Scope::EveryTurn(ProgressBar::hidden());
            let findings = Findings::gather(loaded, scope, effort, top, player)?;
            if findings.is_interrupted {
                break;
            }
            games.push(findings);
        }
        games.sort_by_key(|findings| findings.number);
        Ok(Self { games, unread, games_in_file })
    }

    pub fn is_interrupted(&self) -> bool {
        self.games.len() + self.unread.len() < self.games_in_file
    }

    /// By name. Sides without one count as `Black` and `White`.
    pub fn players(&self) -> BTreeMap<String, Player<'_>> {
        let mut players = BTreeMap::<_, Player>::new();
        for (game, color) in self.games.iter().flat_map(|game| Color::ALL.map(|it| (game, it))) {
            let player = players.entry(game.name(color)).or_default();
            player.games += 1;
            player.won += usize::from(game.result() == Some(Outcome::Won(color)));
            player.drawn += usize::from(game.result() == Some(Outcome::Draw));
            let defeat = game.defeat().filter(|defeat| defeat.loser == color);
            player.defeats.extend(defeat.map(|defeat| (game, defeat)));
            player.turns.extend(game.turns().iter().filter(|turn| turn.side == color));
        }
        players
    }
}

impl<'a> Player<'a> {
    pub fn lost_by(&self, cause: Cause) -> Vec<&(&'a Findings, Defeat<'a>)> {
        self.defeats.iter().filter(|(_, defeat)| defeat.cause == cause).collect()
    }
}
