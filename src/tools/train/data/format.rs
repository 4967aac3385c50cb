//! Files of training games, which `docs/training.md` describes.

use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::episode::{Episode, Label, MOST_LISTED, Policy};
use crate::connect6::net::file::checksum;
use crate::inarow::rules::{Cell, RuleSet, Variant};
use crate::os::output::Output;

pub const MAGIC: &[u8; 8] = b"yukmokG\n";
const VERSION: u16 = 3;
/// The file stores a rule set as its place in this list.
const RULE_CODES: [RuleSet; 4] =
    [RuleSet::Contest2017, RuleSet::Contest2017Strict, RuleSet::Contest2018, RuleSet::Standard];
const VALUE_ONE: f32 = 10_000.0;
/// A label's first byte holds these flags above the length of its policy.
const HAS_VALUE: u8 = 16;
const SOLVER_RAN: u8 = 32;
const IS_SOLVED: u8 = 64;
const HAS_UNLISTED: u8 = 128;
/// From version 3, a label with a value ends with a byte that holds these.
const IS_LEAF: u8 = 1;
const HAS_RESULT: u8 = 4;
const IS_DRAWN: u8 = 8;

pub fn save(out: &Output, episodes: &[Episode]) -> Result<()> {
    out.write(encode(episodes))?;
    let labels = episodes.iter().flat_map(Episode::labelled).count();
    println!("{}: {} games, {labels} labelled positions", out.path().display(), episodes.len());
    Ok(())
}

pub fn load(path: &Path) -> Result<Vec<Episode>> {
    let read = || decode(BufReader::new(File::open(path)?));
    read().with_context(|| format!("cannot load the games {}", path.display()))
}

pub fn load_all(paths: &[PathBuf]) -> Result<Vec<Episode>> {
    let files = paths.iter().map(|path| load(path)).collect::<Result<Vec<_>>>()?;
    Ok(files.into_iter().flatten().collect())
}

pub fn encode(episodes: &[Episode]) -> Vec<u8> {
    let cell = |cell: Cell| [cell.x() as u8, cell.y() as u8];
    let mut body = Vec::new();
    for Episode { variant, blocks, nodes } in episodes {
        let rules = RULE_CODES.iter().take_while(|&&rules| rules != variant.rules()).count();
        body.extend([variant.width() as u8, rules as u8]);
        body.extend((blocks.len() as u16).to_le_bytes());
        body.extend((nodes.len() as u16 - 1).to_le_bytes());
        body.extend(blocks.iter().copied().flat_map(cell));
        for (number, node) in nodes.iter().enumerate() {
            if number > 0 {
                body.extend((node.parent as u16).to_le_bytes().into_iter().chain(cell(node.stone)));
            }
            let Label { value, policy, unlisted, is_solved, is_drawn, is_leaf } = &node.label;
            let unlisted = Some(*unlisted).filter(|&weight| weight > 0);
            let solver = is_solved.map_or(0, |it| SOLVER_RAN | (IS_SOLVED * u8::from(it)));
            let parts = value.map_or(0, |_| HAS_VALUE) | unlisted.map_or(0, |_| HAS_UNLISTED);
            body.push(policy.len() as u8 | parts | solver);
            body.extend(
                value.iter().flat_map(|it| ((it * VALUE_ONE).round() as i16).to_le_bytes()),
            );
            for &(stone, weight) in policy {
                body.extend(cell(stone).into_iter().chain([weight]));
            }
            body.extend(unlisted);
            let result = is_drawn.map_or(0, |it| HAS_RESULT | (IS_DRAWN * u8::from(it)));
            body.extend(value.map(|_| (IS_LEAF * u8::from(*is_leaf)) | result));
        }
    }
    [MAGIC, &VERSION.to_le_bytes()[..], &checksum(&body).to_le_bytes(), &body].concat()
}

pub fn decode(source: impl BufRead) -> Result<Vec<Episode>> {
    let mut reader = Reader(source);
    ensure!(reader.take().is_ok_and(|it| &it == MAGIC), "this is not a yukmok games file");
    match reader.number()? {
        1 => reader.episodes(Reader::version_1_episode),
        version @ 2..=VERSION => {
            let (expected, mut body) = (u64::from_le_bytes(reader.take()?), Vec::new());
            reader.0.read_to_end(&mut body)?;
            let episodes = Reader(&body[..]).episodes(|it| it.episode(version))?;
            ensure!(checksum(&body) == expected, "the file is damaged: its checksum is wrong");
            Ok(episodes)
        }
        version => bail!("the file has format version {version}; this build reads 1 to {VERSION}"),
    }
}

/// Takes numbers off the front of a stream.
pub struct Reader<R>(pub R);

impl<R: BufRead> Reader<R> {
    pub fn take<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        let read = self.0.read_exact(&mut bytes);
        let has_ended = read.as_ref().is_err_and(|error| error.kind() == ErrorKind::UnexpectedEof);
        ensure!(!has_ended, "the file is cut short");
        Ok(read.map(|()| bytes)?)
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
        while !self.0.fill_buf()?.is_empty() {
            let episode = decode(&mut self).and_then(Episode::checked);
            episodes.push(episode.with_context(|| format!("game {}", episodes.len() + 1))?);
        }
        Ok(episodes)
    }

    /// A policy of `length` entries, each read with `entry`.
    pub fn policy(
        &mut self,
        length: u8,
        entry: impl Fn(&mut Self) -> Result<(Cell, u8)>,
    ) -> Result<Policy> {
        ensure!(usize::from(length) <= MOST_LISTED, "a policy has too many cells");
        (0..length).map(|_| entry(self)).collect()
    }

    fn episode(&mut self, version: u16) -> Result<Episode> {
        let (mut episode, stones) = self.heading()?;
        for node in 0..=usize::from(stones) {
            if node > 0 {
                episode.add(self.number()?.into(), self.cell(episode.variant)?);
            }
            let [flags] = self.take()?;
            let mut label = self.label(episode.variant, flags % HAS_VALUE, flags)?;
            if version >= 3 && label.value.is_some() {
                let [flags] = self.take()?;
                label.is_leaf = flags & IS_LEAF != 0;
                label.is_drawn = (flags & HAS_RESULT != 0).then_some(flags & IS_DRAWN != 0);
            }
            episode.nodes[node].label = label;
        }
        Ok(episode)
    }

    /// One line of play, in which a stone comes before the label of the position that it leaves.
    fn version_1_episode(&mut self) -> Result<Episode> {
        let (mut episode, stones) = self.heading()?;
        for node in 0..usize::from(stones) {
            episode.add(node, self.cell(episode.variant)?);
            let [length] = self.take()?;
            let flags = if length > 0 { HAS_VALUE } else { 0 };
            episode.nodes[node].label = self.label(episode.variant, length, flags)?;
        }
        Ok(episode)
    }

    /// A game with its blocks, and the number of stones to come.
    fn heading(&mut self) -> Result<(Episode, u16)> {
        let [size, rules] = self.take()?;
        let rules = *RULE_CODES.get(usize::from(rules)).context("unknown rules")?;
        let variant = Variant::connect6(size.into(), rules)?;
        let (blocks, stones) = (self.number()?, self.number()?);
        let blocks = (0..blocks).map(|_| self.cell(variant)).collect::<Result<_>>()?;
        Ok((Episode::new(variant, blocks), stones))
    }

    fn label(&mut self, variant: Variant, length: u8, flags: u8) -> Result<Label> {
        let value = (flags & HAS_VALUE != 0).then(|| self.take()).transpose()?;
        let value = value.map(|bytes| f32::from(i16::from_le_bytes(bytes)) / VALUE_ONE);
        ensure!(value.is_none_or(|value| value.abs() <= 1.0), "a value is beyond 1");
        let policy = self.policy(length, |it| Ok((it.cell(variant)?, it.take::<1>()?[0])))?;
        let is_solved = (flags & SOLVER_RAN != 0).then_some(flags & IS_SOLVED != 0);
        let [unlisted] = if flags & HAS_UNLISTED != 0 { self.take()? } else { [0] };
        Ok(Label { value, policy, unlisted, is_solved, ..Label::default() })
    }

    fn cell(&mut self, variant: Variant) -> Result<Cell> {
        let [x, y] = self.take()?;
        variant.cell(x.into(), y.into())
    }
}
