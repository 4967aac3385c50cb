//! Takes up the games that a log already has, if they were played under the same settings.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::checksums::ProgramFiles;
use super::differences::ensure_same;
use super::file::Log;
use crate::tools::arena::results::matches::Match;
use crate::tools::matches::log_format::{LogLine, MatchSettings, Side};

/// Adds each logged game to its match. With `extend`, the log may be of fewer games or pairings.
pub fn resume(
    path: &Path,
    matches: &mut [Match],
    files: &ProgramFiles,
    extend: bool,
) -> Result<Log> {
    let size = |it: &MatchSettings| [it.games, it.pairing.map_or(0, |pairing| pairing.of)];
    let wanted = size(&matches[0].settings);
    // A log that was extended before holds several sizes; the greatest is the one in force.
    let mut greatest = None;
    let mut taken = HashSet::new();
    let log = Log::resume(path, |line| {
        let LogLine { settings: logged, game, files: checksums, .. }: LogLine =
            LogLine::parse(line)?;
        let (place, [games, pairings]) = (logged.place(), size(&logged));
        greatest = greatest.max(Some([games, pairings]));
        match (pairings, wanted[1]) {
            (0, 1..) => bail!("it is the log of a match, not of a tournament"),
            (1.., 0) => bail!("it is the log of a tournament, not of a match"),
            (old, new) => ensure!(old <= new && place < matches.len(), other_pairings(old, new)),
        }
        let Match { settings, games, .. } = &mut matches[place];
        let same = || {
            let logged =
                MatchSettings { games: settings.games, pairing: settings.pairing, ..logged };
            ensure_same(&logged, settings)?;
            let mut programs = Side::ALL.iter().zip(&checksums);
            programs.try_for_each(|(&side, logged)| files.check(settings.entrant(side), logged))
        };
        match settings.pairing {
            Some(_) => same().with_context(|| settings.title())?,
            None => same()?,
        }
        if taken.insert((place, game.number)) {
            games.push(game);
        }
        Ok(())
    })?;
    let check = |[games, pairings]: [u32; 2]| {
        let [new_games, new_pairings] = wanted;
        let fits = |old, new| old == new || extend && old < new;
        let hint = if games < new_games { "; --extend allows that" } else { "" };
        ensure!(fits(games, new_games), "--games was {games}, and is now {new_games}{hint}");
        ensure!(fits(pairings, new_pairings), other_pairings(pairings, new_pairings));
        Ok(())
    };
    let context = || format!("cannot use the log {}: it has other settings", path.display());
    greatest.map_or(Ok(()), check).with_context(context)?;
    Ok(log)
}

fn other_pairings(old: u32, new: u32) -> String {
    format!("there were {old} pairings, and are now {new}; --extend allows new entrants at the end")
}
