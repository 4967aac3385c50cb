//! Between records and the page's study: a game with its variations, as a list of nodes.

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::line::Start;
use super::position::side;
use crate::inarow::notation::{format_cells, parse_cells};
use crate::inarow::rules::{Color, Game, Outcome, Turn};
use crate::tools::records::{self, Node, Record, Spelling, Stated, after_turns, text_file};
use crate::tools::review::{self, Label};
use crate::tools::wording::counted;

/// A file, or text that was pasted.
#[derive(Deserialize)]
pub struct Upload {
    bytes: Vec<u8>,
    number: Option<usize>,
    /// The game and rules, if the file does not state them.
    assumed: Start,
}

#[derive(Deserialize, Serialize)]
pub struct Study {
    start: Start,
    names: [String; 2],
    /// The root, and then each node after its parent and its elder siblings.
    pub nodes: Vec<StudyNode>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StudyNode {
    parent: Option<usize>,
    turn: String,
    /// The line stops after this turn's first stone.
    is_open: bool,
    /// The game ends here, and any children are variations.
    is_end: bool,
    result: Option<StatedResult>,
    comment: String,
    /// The review's part of the comment.
    remark: String,
    chance: Option<f32>,
    label: Option<String>,
    properties: Vec<(String, String)>,
}

/// A result that the board does not show.
#[derive(Deserialize, Serialize)]
struct StatedResult {
    winner: Option<usize>,
    text: String,
    /// Its kind, if it was one.
    forfeit: Option<String>,
}

impl Upload {
    pub fn list(&self) -> Result<Value> {
        let (text, options) = (text_file::read(&self.bytes[..])?, self.options()?);
        let games = records::games(&text, &options)?.map(|(number, record)| {
            let title = record.map_or_else(|error| format!("damaged: {error:#}"), |it| title(&it));
            json!({ "number": number, "title": title })
        });
        Ok(json!({ "games": Vec::from_iter(games) }))
    }

    pub fn open(&self) -> Result<Value> {
        let record = records::parse(&self.bytes[..], &self.options()?)?.record;
        Ok(json!({ "record": Study::of(&record), "caveat": record.caveat }))
    }

    fn options(&self) -> Result<records::Options> {
        let game = self.assumed.request()?;
        Ok(records::Options { number: self.number, game, ..records::Options::default() })
    }
}

fn title(record: &Record) -> String {
    let [black, white] = Color::ALL.map(|color| record.name(color));
    let result = match record.result() {
        Some(Outcome::Won(winner)) => format!(", {} won", side(record.game.variant(), winner)),
        Some(Outcome::Draw) => ", drawn".to_owned(),
        None => String::new(),
    };
    format!("{black} – {white}, {}{result}", counted(record.game.turns().len(), "turn"))
}

impl Study {
    pub fn of(record: &Record) -> Self {
        let mut nodes = Vec::new();
        list(&record.tree, None, &mut nodes);
        // The main line is listed first, so turn n is node n.
        let last = record.game.turns().len() + record.game.pending().len();
        nodes[last].result = record.stated.as_ref().map(StatedResult::of);
        let names = record.names.clone().map(Option::unwrap_or_default);
        Self { start: Start::of(&after_turns(&record.game, 0)), names, nodes }
    }

    pub fn to_sgf(&self) -> Result<String> {
        let mut game = self.start.game()?;
        let tree = self.tree(&game)?;
        let (mut last, mut node) = (0, &tree);
        while let Some(next) = self.main_child(last) {
            (last, node) = (next, &node.children[0]);
            node.play(&mut game)?;
        }
        let mut record = Record::new(game, self.names.each_ref().map(String::as_str));
        (record.stated, record.tree) =
            (self.nodes[last].result.as_ref().map(StatedResult::stated), tree);
        records::to_sgf(&record, Spelling::default())
    }

    fn main_child(&self, place: usize) -> Option<usize> {
        let StudyNode { is_end, result, .. } = &self.nodes[place];
        let first = self.nodes.iter().position(|entry| entry.parent == Some(place));
        first.filter(|_| !is_end && result.is_none())
    }

    /// Builds from the last node to the first, so that each is whole when it joins its parent.
    fn tree(&self, start: &Game) -> Result<Node> {
        let nodes = self.nodes.iter().map(|entry| entry.node(start));
        let mut nodes = nodes.collect::<Result<Vec<_>>>()?;
        loop {
            let mut node = nodes.pop().context("the study has no root")?;
            let entry = &self.nodes[nodes.len()];
            if entry.is_end && !node.children.is_empty() {
                node.children.insert(0, Node { is_open: true, ..Node::default() });
            }
            match entry.parent {
                None if nodes.is_empty() => return Ok(node),
                parent => {
                    let parent = parent.and_then(|place| nodes.get_mut(place));
                    parent.context("a node has no parent before it")?.children.insert(0, node);
                }
            }
        }
    }
}

fn list(node: &Node, parent: Option<usize>, entries: &mut Vec<StudyNode>) {
    let is_stop = |node: &&Node| node.is_open && node.turn.is_empty();
    let (remarks, comment): (Vec<_>, Vec<_>) =
        node.comment.split('\n').partition(|line| line.starts_with(review::SIGNATURE));
    let remarks = Vec::from_iter(remarks.iter().map(|line| &line[review::SIGNATURE.len()..]));
    let ((chance, label), place) = (review::scored(node), entries.len());
    entries.push(StudyNode {
        parent,
        turn: format_cells(&node.turn),
        is_open: node.is_open,
        is_end: node.children.first().is_some_and(|first| is_stop(&first)),
        result: None,
        comment: comment.join("\n"),
        remark: remarks.join(" "),
        chance,
        label: label.map(|label| label.key().to_owned()),
        properties: node.properties.clone(),
    });
    for child in node.children.iter().filter(|child| !is_stop(child)) {
        list(child, Some(place), entries);
    }
}

impl StudyNode {
    fn node(&self, start: &Game) -> Result<Node> {
        let stones = parse_cells(&self.turn, start.variant())?;
        ensure!(stones.len() <= 2, "{} stones are too many for a turn", stones.len());
        let mut node = Node {
            turn: Turn::from_iter(stones),
            is_open: self.is_open,
            comment: self.comment.clone(),
            properties: self.properties.clone(),
            children: Vec::new(),
        };
        if !self.remark.is_empty() {
            review::sign(&mut node, &self.remark);
        }
        if let Some(chance) = self.chance {
            let is_named = |label: &Label| self.label.as_deref() == Some(label.key());
            review::score(&mut node, chance, Label::ALL.into_iter().find(is_named));
        }
        Ok(node)
    }
}

impl StatedResult {
    fn of(stated: &Stated) -> Self {
        let winner = match stated.outcome() {
            Outcome::Won(winner) => Some(winner.index()),
            Outcome::Draw => None,
        };
        let forfeit = match stated {
            Stated::Forfeit { kind, .. } => Some(kind.clone()),
            Stated::Resignation { .. } | Stated::Draw => None,
        };
        Self { winner, text: stated.to_string(), forfeit }
    }

    fn stated(&self) -> Stated {
        let loser = self.winner.map(|winner| !Color::ALL[winner % 2]);
        match (loser, self.forfeit.clone()) {
            (Some(loser), Some(kind)) => Stated::Forfeit { loser, kind, cause: self.text.clone() },
            (Some(loser), None) => Stated::Resignation { loser },
            (None, _) => Stated::Draw,
        }
    }
}
