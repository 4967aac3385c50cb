//! Training games, and their file format (described in `docs/training.md`).

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use arrayvec::ArrayVec;

use crate::base::files::write_whole;
use crate::inarow::rules::{Cell, Game, RuleSet, Variant};

const MAGIC: &[u8; 8] = b"yukmokG\n";
const VERSION: u16 = 1;
/// The file stores a rule set as its place in this list.
const RULE_CODES: [RuleSet; 4] =
    [RuleSet::Contest2017, RuleSet::Contest2017Strict, RuleSet::Contest2018, RuleSet::Standard];
const VALUE_ONE: f32 = 10_000.0;

/// What to learn about the position before a stone.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// For the side that plays the stone, from -1 to 1.
    pub value: f32,
    /// The best cells, with weights in proportion to their probabilities. Never empty.
    pub policy: ArrayVec<(Cell, u8), 8>,
}

/// A stone as played.
#[derive(Clone, Debug, PartialEq)]
pub struct Ply {
    pub cell: Cell,
    pub label: Option<Label>,
}

/// A legal game, finished or not.
#[derive(Clone, Debug, PartialEq)]
pub struct Episode {
    pub variant: Variant,
    pub blocks: Vec<Cell>,
    pub plies: Vec<Ply>,
}

impl Episode {
    /// The game after the first `stones` stones.
    pub fn game(&self, stones: usize) -> Result<Game> {
        let cells: Vec<Cell> = self.plies[..stones].iter().map(|ply| ply.cell).collect();
        Game::from_cells(self.variant, &self.blocks, &cells)
    }

    fn encode(&self, bytes: &mut Vec<u8>) {
        let push_cell =
            |bytes: &mut Vec<u8>, cell: Cell| bytes.extend([cell.x() as u8, cell.y() as u8]);
        let rules = RULE_CODES.iter().take_while(|&&rules| rules != self.variant.rules()).count();
        bytes.extend([self.variant.width() as u8, rules as u8]);
        bytes.extend((self.blocks.len() as u16).to_le_bytes());
        bytes.extend((self.plies.len() as u16).to_le_bytes());
        self.blocks.iter().for_each(|&cell| push_cell(bytes, cell));
        for Ply { cell, label } in &self.plies {
            push_cell(bytes, *cell);
            bytes.push(label.as_ref().map_or(0, |label| label.policy.len() as u8));
            if let Some(Label { value, policy }) = label {
                bytes.extend(((value * VALUE_ONE).round() as i16).to_le_bytes());
                for &(cell, weight) in policy {
                    push_cell(bytes, cell);
                    bytes.push(weight);
                }
            }
        }
    }

    fn decode(reader: &mut Reader) -> Result<Self> {
        let [size, rules] = reader.take()?;
        let rules = *RULE_CODES.get(usize::from(rules)).context("unknown rules")?;
        let variant = Variant::connect6(size.into(), rules)?;
        let cell = |reader: &mut Reader| {
            let [x, y] = reader.take()?;
            variant.cell(x.into(), y.into())
        };
        let (blocks, stones) = (reader.number()?, reader.number()?);
        let blocks = (0..blocks).map(|_| cell(reader)).collect::<Result<_>>()?;
        let mut plies = Vec::new();
        for _ in 0..stones {
            let (played, [entries]) = (cell(reader)?, reader.take()?);
            let mut label = None;
            if entries > 0 {
                let value = f32::from(i16::from_le_bytes(reader.take()?)) / VALUE_ONE;
                let policy = (0..entries).map(|_| Ok((cell(reader)?, reader.take::<1>()?[0])));
                label = Some(Label::checked(value, policy)?);
            }
            plies.push(Ply { cell: played, label });
        }
        Self { variant, blocks, plies }.checked()
    }

    /// Itself, if every stone is legal.
    pub fn checked(self) -> Result<Self> {
        self.game(self.plies.len())?;
        Ok(self)
    }
}

impl Label {
    /// A label from untrusted numbers.
    pub fn checked(value: f32, entries: impl Iterator<Item = Result<(Cell, u8)>>) -> Result<Self> {
        ensure!(value.abs() <= 1.0, "the value {value} is beyond 1");
        let mut policy = ArrayVec::new();
        for entry in entries {
            ensure!(policy.try_push(entry?).is_ok(), "a policy has too many cells");
        }
        Ok(Self { value, policy })
    }
}

/// Takes numbers off the front of a byte string.
pub struct Reader<'a>(pub &'a [u8]);

impl Reader<'_> {
    pub fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let Some((bytes, rest)) = self.0.split_first_chunk() else {
            bail!("the file is cut short")
        };
        self.0 = rest;
        Ok(*bytes)
    }

    pub fn number(&mut self) -> Result<u16> {
        self.take().map(u16::from_le_bytes)
    }

    /// Reads games with `decode` until the bytes run out.
    pub fn episodes(
        mut self,
        decode: impl Fn(&mut Self) -> Result<Episode>,
    ) -> Result<Vec<Episode>> {
        let mut episodes = Vec::new();
        while !self.0.is_empty() {
            episodes
                .push(decode(&mut self).with_context(|| format!("game {}", episodes.len() + 1))?);
        }
        Ok(episodes)
    }
}

pub fn encode(episodes: &[Episode]) -> Vec<u8> {
    let mut bytes = [MAGIC, &VERSION.to_le_bytes()[..]].concat();
    episodes.iter().for_each(|episode| episode.encode(&mut bytes));
    bytes
}

pub fn decode(bytes: &[u8]) -> Result<Vec<Episode>> {
    let mut reader = Reader(bytes.strip_prefix(MAGIC).context("this is not a yukmok games file")?);
    let version = reader.number()?;
    ensure!(
        version == VERSION,
        "the file has format version {version}; this build reads {VERSION}"
    );
    reader.episodes(Episode::decode)
}

pub fn save(path: &Path, episodes: &[Episode]) -> Result<()> {
    write_whole(path, encode(episodes))?;
    let labels =
        episodes.iter().flat_map(|episode| &episode.plies).flat_map(|ply| &ply.label).count();
    println!("{}: {} games, {labels} labelled positions", path.display(), episodes.len());
    Ok(())
}

pub fn load_all(paths: &[PathBuf]) -> Result<Vec<Episode>> {
    let files = paths.iter().map(|path| load(path)).collect::<Result<Vec<_>>>()?;
    Ok(files.into_iter().flatten().collect())
}

fn load(path: &Path) -> Result<Vec<Episode>> {
    let episodes = fs::read(path).map_err(anyhow::Error::from).and_then(|bytes| decode(&bytes));
    episodes.with_context(|| format!("cannot load the games {}", path.display()))
}
