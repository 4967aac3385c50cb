//! The part of a page on which games are replayed. It is written one game at a time.

mod play;

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

pub use play::{Comment, Play, Stones, Variation};

/// These are joined into one module, so their `import` lines are left out.
const SCRIPTS: [&str; 7] = [
    include_str!("../../../../web/page/script/board/drawing.js"),
    include_str!("../../../../web/page/script/game/link.js"),
    include_str!("dom.js"),
    include_str!("inarow.js"),
    include_str!("battleship.js"),
    include_str!("viewer.js"),
    include_str!("review.js"),
];

const STYLES: [&str; 2] =
    [include_str!("../../../../web/page/style/drawing.css"), include_str!("viewer.css")];

/// One game, and the texts that are shown with it.
#[derive(Serialize)]
pub struct Replay<'a> {
    /// Unique in its group.
    pub number: usize,
    /// Its line in the list of games.
    pub title: String,
    /// The places, among those given to [`Viewer::begin`], of the filters that show it.
    pub filters: Vec<usize>,
    /// Headings and their texts.
    pub facts: Vec<(&'a str, String)>,
    /// Lines to show as they are.
    pub transcript: &'a [String],
    pub play: Play<'a>,
}

/// Takes groups, each followed by its games. A page has room for one viewer.
pub struct Viewer<'a>(&'a mut dyn Write);

impl<'a> Viewer<'a> {
    /// `filters` name the kinds of game that the list can be narrowed to.
    pub fn begin(out: &'a mut dyn Write, filters: &[&str]) -> Result<Self> {
        let (style, frame) = (STYLES.concat(), include_str!("viewer.html"));
        writeln!(out, r#"<style>{style}</style>{frame}<script type="text/plain" id="replays">"#)?;
        let mut viewer = Self(out);
        viewer.add(&filters)?;
        Ok(viewer)
    }

    pub fn group(&mut self, name: &str) -> Result<()> {
        self.add(&name)
    }

    pub fn game(&mut self, replay: &Replay) -> Result<()> {
        self.add(replay)
    }

    pub fn end(self) -> Result<()> {
        let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
        let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
        let start = "startReview();startViewer();";
        Ok(writeln!(self.0, "</script><script type=module>{script}{start}</script>")?)
    }

    /// Writes a line of JSON. Every `<` is escaped, so that no text can close the `<script>`.
    fn add(&mut self, entry: &impl Serialize) -> Result<()> {
        Ok(writeln!(self.0, "{}", serde_json::to_string(entry)?.replace('<', r"\u003c"))?)
    }
}

/// Leads to the games of a group, counted from 1. With `-N` after it, it leads to game N.
pub fn link(group: usize) -> String {
    format!("#game-{group}")
}
