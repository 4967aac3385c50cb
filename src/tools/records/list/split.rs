//! Where one game of a list ends and the next begins.

use super::line::{Gap, Line, Stone, TOO_MANY, Tail};
use crate::inarow::rules::Color;
use crate::tools::records::header::states_result;
use crate::tools::records::scanner::{Scanner, keyword};

/// The lines by which a file's layout is told.
const SAMPLE_LINES: usize = 200;

/// Where a list comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    File,
    /// The command line.
    Typed,
    /// A file of short games, which the arena starts from.
    Openings,
}

/// What the lines of a file are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Games,
    Turns,
    Stones,
}

/// Yields the lines of each game.
pub struct Splitter<'a, Lines> {
    lines: Lines,
    source: Source,
    small: bool,
    has_pairs: bool,
    layout: Layout,
    /// From one line's number to the next: 2 in a file that is double-spaced.
    spacing: usize,
    /// What was read of the next game.
    ahead: Vec<Line<'a>>,
}

impl<'a, Lines: Iterator<Item = Scanner<'a>> + Clone> Splitter<'a, Lines> {
    /// A game `has_pairs` if its turns have two stones.
    pub fn new(lines: Lines, source: Source, small: bool, has_pairs: bool) -> Self {
        let sample = lines.clone().take(SAMPLE_LINES).map(|text| Line::new(text, small));
        let sample: Vec<_> = sample.map(|line| (line.text.line(), line.stones.len())).collect();
        let counts = Vec::from_iter(sample.iter().map(|&(_, count)| count).filter(|&it| it > 0));
        let is_short = match source {
            // Openings are short, and one of a single stone is a line to itself.
            Source::Openings => has_pairs && counts.first() == Some(&1) && counts.contains(&2),
            _ => 2 * counts.iter().filter(|&&count| count <= 2).count() > counts.len(),
        };
        let layout = match is_short {
            false => Layout::Games,
            true if counts.iter().all(|&count| count == 1) => Layout::Stones,
            true => Layout::Turns,
        };
        let steps = sample.windows(2).filter(|two| two[0].1 > 0 && two[1].1 > 0);
        let spacing = steps.map(|two| two[1].0 - two[0].0).min().unwrap_or(1);
        Self { lines, source, small, has_pairs, layout, spacing, ahead: Vec::new() }
    }

    /// Whether `line` begins the game after `game`. It is `set_off` by a heading or a blank line.
    fn begins_game(&self, game: &[Line], line: &Line<'a>, set_off: bool) -> bool {
        let played = || game.iter().flat_map(|line| &line.stones);
        let is_numbered = || played().filter(|stone| stone.number.is_some()).count() > 1;
        let Some(first) = line.stones.first() else {
            let is_damaged = matches!(line.tail, Tail::Unreadable(_));
            return is_damaged && self.layout == Layout::Games && (set_off || !is_numbered());
        };
        let last = &game[game.len() - 1];
        let count = line.stones.len();
        // A number in front of a whole game counts games, not turns.
        let is_whole_game = (count == 3 || count > 4) && line.stones[1..].iter().all(is_bare);
        let is_pair = self.has_pairs && starts_with_pair(&line.stones);
        match first.number {
            Some(0) => return true,
            Some(1) => return played().next().is_none_or(|stone| stone.number != Some(0)),
            Some(_) if !is_whole_game => return false,
            None if is_pair || first.color == Some(Color::White) => return false,
            None if last.open_number.is_some() || !set_off && is_numbered() => return false,
            _ if matches!(last.tail, Tail::Result(_)) => return true,
            _ => {}
        }
        let is_played = |stone: &Stone| played().any(|other| other.point == stone.point);
        let is_odd = !self.has_pairs || count % 2 == 1;
        match self.layout {
            // A line that is no game by itself, or follows one that is none, is a game's rest.
            Layout::Games => {
                let may_go_on = match self.has_pairs && played().count() % 2 == 0 {
                    true if set_off && count > 1 => false,
                    true => line.label.is_none() && first.number.is_none(),
                    false => !is_odd && (count == 2 || !set_off),
                };
                !may_go_on || self.source == Source::Openings || line.stones.iter().any(is_played)
            }
            // A single stone at the very end may as well be the winning one.
            Layout::Turns => {
                let opens_alike = played().next().is_some_and(|it| it.point == first.point);
                let is_last = count == 1 && self.lines.clone().next().is_none();
                is_odd && (opens_alike || set_off && !is_last)
            }
            // A blank line may as well part two turns, or stand there by accident.
            Layout::Stones if set_off && played().count() >= 3 => {
                let stones = self.paragraph(line);
                let are_whole = !self.has_pairs || played().count() * stones.len() % 2 == 1;
                stones.len() >= 3 && (are_whole || stones.iter().any(is_played))
            }
            Layout::Stones => false,
        }
    }

    /// The stones from `line` to the next blank line or heading.
    fn paragraph(&self, line: &Line<'a>) -> Vec<Stone<'a>> {
        let numbers = (line.text.line()..).step_by(self.spacing).skip(1);
        let lines = self.lines.clone().zip(numbers).take_while(|(text, at)| text.line() == *at);
        let later = lines.map_while(|(text, _)| Line::new(text, self.small).stones.pop());
        line.stones.iter().copied().chain(later).take(TOO_MANY).collect()
    }
}

impl<'a, Lines: Iterator<Item = Scanner<'a>> + Clone> Iterator for Splitter<'a, Lines> {
    type Item = Vec<Line<'a>>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut game, mut headings) = (std::mem::take(&mut self.ahead), Vec::new());
        while game.len() + headings.len() < TOO_MANY
            && let Some(text) = self.lines.next()
        {
            let line = Line::new(text, self.small);
            let follows_blank = game.last().is_some_and(|last| {
                let spacing = if self.layout == Layout::Games { 1 } else { self.spacing };
                text.line() > last.text.line() + spacing
            });
            let set_off = follows_blank || !headings.is_empty();
            let has_begun = game.iter().any(|it| !it.is_heading());
            match &line.tail {
                Tail::Nothing if line.stones.is_empty() && line.open_number.is_none() => {}
                Tail::Tags(tags) if !set_off && states_result(&keyword(tags[0].0)) => {
                    game.push(line)
                }
                Tail::Tags(_) | Tail::Title => headings.push(line),
                _ if has_begun && self.begins_game(&game, &line, set_off) => {
                    headings.push(line);
                    self.ahead = headings;
                    return Some(game);
                }
                _ => game.extend(headings.drain(..).chain([line])),
            }
        }
        game.append(&mut headings);
        (!game.is_empty()).then_some(game)
    }
}

fn is_bare(stone: &Stone) -> bool {
    stone.number.is_none()
}

/// `i11k11` or `I11+K11`, which no game begins with.
fn starts_with_pair(stones: &[Stone]) -> bool {
    stones.iter().skip(1).take_while(|stone| stone.gap == Gap::Joined).count() == 1
}
