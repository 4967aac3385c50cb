//! Protocol transcripts in every dialect, and the bot's logs.

mod lines;
mod playback;
mod steps;

use crate::bot::game_request::GameRequest;
use crate::bot::log_format::Entry;
use crate::tools::records::record::{Found, Options};
use crate::tools::records::scanner::Scanner;
use playback::Playback;
use steps::{Start, Step, steps};

/// So many lines in a row that bring no stone are no transcript.
const MOST_IDLE_STEPS: usize = 100_000;

/// What a line would do as a host's first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    None,
    Command,
    Stones,
}

pub fn sign(line: Scanner) -> Sign {
    let sign = |sign, (_, step)| match step {
        Step::Damage(_) => Sign::None,
        Step::Act(action) if action.adds_stones() => Sign::Stones,
        Step::Start(_) => Sign::Command,
        _ => sign,
    };
    steps(line, &GameRequest::default()).fold(Sign::None, sign)
}

pub fn is_log(first_line: Scanner) -> bool {
    !matches!(Entry::parse(first_line.head(200).rest()), Ok(None))
}

pub fn games<'a>(text: Scanner<'a>, options: &'a Options) -> impl Iterator<Item = Found<'a>> {
    let mut playbacks = playbacks(text, options).peekable();
    std::iter::from_fn(move || {
        let mut game = playbacks.next()?;
        while let Some(later) = playbacks.next_if(|later| game.is_continued_by(later)) {
            game = game.continued(later);
        }
        Some(Found::new(game.line, move || game.into_record()))
    })
}

fn playbacks<'a>(text: Scanner<'a>, options: &'a Options) -> impl Iterator<Item = Playback> {
    let mut steps = steps(text, &options.game);
    let (mut open, mut idle) = (Some(Playback::new(1, Start::default())), 0);
    std::iter::from_fn(move || {
        let mut playback = open.take()?;
        for (at, step) in steps.by_ref() {
            let brings_stones = matches!(&step, Step::Act(action) if action.adds_stones());
            idle = if brings_stones && playback.damage.is_none() { 0 } else { idle + 1 };
            match step {
                _ if idle > MOST_IDLE_STEPS => {
                    let cause = anyhow::anyhow!("too many lines in a row bring no stone");
                    playback.follow(at, Step::Damage(cause), options);
                    break;
                }
                Step::Start(start) if playback.has_stones => {
                    (open, idle) = (Some(Playback::new(at.line(), start)), 0);
                    break;
                }
                Step::Start(start) => playback = Playback::new(at.line(), start),
                step => playback.follow(at, step, options),
            }
        }
        playback.has_stones.then_some(playback)
    })
}
