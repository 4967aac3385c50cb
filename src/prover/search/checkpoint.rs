//! One search's part of a checkpoint: its wins, its facts, and the turns that have had much work.

use std::fmt::{self, Write};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::tree::{Edge, Node};
use super::{EVALUATION, Search};
use crate::proof::file::{self, Reader, Writer, letters, number, words};
use crate::prover::lemmas::{Fact, FactCache, Spot};

/// What took less work than this is not saved: finding it again is quicker.
const WORTH_SAVING: u64 = 20 * EVALUATION;
/// A count of work in a file is capped, so that sums and products of it cannot overflow.
const MOST_WORK: u64 = u64::MAX >> 12;

impl Search {
    pub fn save(&self, out: &mut impl Write) -> fmt::Result {
        let (claim, root, mut writer) = (&self.claim, self.claim.root(), Writer::default());
        let wins = self.wins.iter().map(|win| (root, Arc::clone(win)));
        let facts =
            self.store.facts(|fact| Arc::strong_count(fact) > 1 || fact.work >= WORTH_SAVING);
        writeln!(out, "{}", file::claim(claim.attacker, claim.goal))?;
        writeln!(out, "{} {} {}", self.work, self.cost, self.wins.len() + facts.len())?;
        for (spot, fact) in wins.chain(facts) {
            let attackers = letters(spot.attackers - root.attackers);
            writeln!(out, "{attackers} {} {}", spot.left, fact.work)?;
            writer.lemma(out, &fact.lemma, root.defenders)?;
        }
        save_edges(out, &self.root)
    }

    /// Every lemma is proved again from its cases, so a damaged one is found.
    pub fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        let (claim, mut cache) = (Arc::clone(&self.claim), FactCache::default());
        let (root, empty) = (claim.root(), claim.game.board().empty());
        let [work, cost, facts] = words(reader.next()?).context("the totals are missing")?;
        (self.work, self.cost) = (work_of(work)?, number(cost)?);
        let mut lemmas = Vec::new();
        for _ in 0..number::<u32>(facts)? {
            let [attackers, left, work] = words(reader.next()?).context("a fact is missing")?;
            let (attackers, left) = (file::cells(attackers)?, number::<usize>(left)?);
            ensure!((attackers - empty).is_empty() && left <= root.left, "a fact is off the board");
            let stones = left.min(claim.game.variant().stones_per_turn());
            let stones = if left == root.left { root.stones } else { stones };
            let spot = Spot { attackers: attackers | root.attackers, left, stones, ..root };
            lemmas.push((spot, work_of(work)?, reader.lemma(root.defenders)?));
        }
        for (spot, work, lemma) in lemmas {
            let fact = cache.fact(&claim, &spot, &lemma).context("a lemma above does not hold")?;
            let fact = Arc::new(Fact { work, ..Fact::clone(&fact) });
            match claim.is_root(&spot) {
                true => self.add_win(fact),
                false => self.store.add(&spot, &fact),
            }
        }
        let is_attacker = claim.game.mover() == claim.attacker;
        self.root = self.read_edges(reader, &root, is_attacker)?;
        Ok(())
    }

    fn read_edges(&self, reader: &mut Reader, spot: &Spot, is_attacker: bool) -> Result<Node> {
        let (claim, node) = (&self.claim, Node::default());
        let mover = if is_attacker { claim.attacker } else { !claim.attacker };
        for _ in 0..number::<u32>(reader.next()?)? {
            let [stones, surprise, cost, work] =
                words(reader.next()?).context("a turn is missing")?;
            let mut edge = Edge::new(file::turn(stones)?, number(surprise)?);
            (edge.cost, edge.work) = (number(cost)?, work_of(work)?);
            let is_free = edge.stones.iter().all(|&cell| claim.empty(spot).contains(cell));
            let fits =
                edge.stones.len() == spot.stones || !is_attacker && edge.stones.len() < spot.stones;
            ensure!(is_free && fits && spot.left > 0, "this turn cannot be played");
            let next = claim.after(spot, mover, &edge.stones);
            edge.node = Some(Arc::new(self.read_edges(reader, &next, !is_attacker)?));
            let mut node = node.lock();
            node.work = (node.work + edge.work).min(MOST_WORK);
            node.edges.push(edge);
        }
        Ok(node)
    }
}

fn save_edges(out: &mut impl Write, node: &Node) -> fmt::Result {
    let node = node.lock();
    let edges = || node.edges.iter().filter(|edge| edge.work >= WORTH_SAVING);
    writeln!(out, "{}", edges().count())?;
    for Edge { stones, surprise, cost, work, node, .. } in edges() {
        writeln!(out, "{} {surprise} {cost} {work}", letters(stones.iter().copied()))?;
        save_edges(out, node.as_deref().unwrap_or(&Node::default()))?;
    }
    Ok(())
}

fn work_of(word: &str) -> Result<u64> {
    Ok(number::<u64>(word)?.min(MOST_WORK))
}
