//! A Battleship judge that knows the contract and nothing of the bot.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::common::referee::Spot;
use crate::common::{Bot, spots};

/// `START` options, the board's width and height, and a legal fleet to hide there.
pub const FLEETS: [(&str, Spot, &str); 3] = [
    ("size=5 fleet=3,2", (5, 5), "0,1-2,1 2,2-2,3"),
    ("size=6x4 fleet=3,2,2 touch=no", (6, 4), "1,0-3,0 0,2-0,3 5,2-5,3"),
    ("size=4 fleet=2", (4, 4), "2,3-3,3"),
];

const WRONG: [&str; 7] = [
    "BLOCK 0,0",
    "SETUP",
    "TURN 0,0 1,1",
    "RESULT 0,0",
    "RESULT 0,0 1,1 miss",
    "RESULT 0, miss",
    "RESULT 0,0 sunk 9",
];

#[derive(Clone, Debug, PartialEq, Eq)]
struct Fleet {
    ships: Vec<Vec<Spot>>,
    answers: Vec<(Spot, String)>,
}

impl Fleet {
    fn parse(text: &str) -> Self {
        let cells = |ship: &str| {
            let [a, b] = spots(&ship.replace('-', " "))[..] else { panic!("{text:?} is no fleet") };
            let (xs, ys) = (a.0.min(b.0)..=a.0.max(b.0), a.1.min(b.1)..=a.1.max(b.1));
            xs.flat_map(|x| ys.clone().map(move |y| (x, y))).collect()
        };
        Self { ships: text.split(' ').map(cells).collect(), answers: Vec::new() }
    }

    fn earlier_answer(&self, spot: Spot) -> Option<&String> {
        self.answers.iter().find(|(shot, _)| *shot == spot).map(|(_, answer)| answer)
    }

    fn fire(&mut self, spot: Spot) -> String {
        let is_hit = |&cell: &Spot| cell == spot || self.earlier_answer(cell).is_some();
        let answer = match self.ships.iter().find(|ship| ship.contains(&spot)) {
            None => "miss".to_owned(),
            Some(ship) if ship.iter().all(is_hit) => format!("sunk {}", ship.len()),
            Some(_) => "hit".to_owned(),
        };
        self.answers.push((spot, answer));
        self.earlier_answer(spot).unwrap().clone()
    }

    fn is_sunk(&self) -> bool {
        self.ships.iter().flatten().all(|&cell| self.earlier_answer(cell).is_some())
    }
}

/// One game. Each method sends a command through `ask`, and checks the reply.
pub struct Judge {
    pub size: Spot,
    ours: Fleet,
    theirs: Fleet,
    placed: String,
    unanswered: Option<Spot>,
    steps: Vec<Step>,
}

enum Step {
    Result { unanswered: Option<Spot> },
    Turn,
}

/// Something that answers a line.
pub trait Ask {
    fn ask(&mut self, line: &str) -> String;

    /// Every line of a reply that may be a block of analysis.
    fn ask_for_block(&mut self, line: &str) -> Vec<String>;
}

impl Ask for Bot {
    fn ask(&mut self, line: &str) -> String {
        Bot::ask(self, line)
    }

    fn ask_for_block(&mut self, line: &str) -> Vec<String> {
        let mut block = vec![self.ask(line)];
        while block[0].starts_with("SEARCH ") && block[block.len() - 1] != "OK" {
            block.push(self.receive());
        }
        block
    }
}

/// The shots among `replies`, each with its chance to hit.
pub fn candidates(replies: &[String]) -> Vec<(Spot, f64)> {
    let shot = |line: &String| {
        let (chance, rest) = line.strip_prefix("CANDIDATE chance=")?.split_once(' ')?;
        Some((spots(rest.split_once("line ")?.1)[0], chance.parse().unwrap()))
    };
    replies.iter().filter_map(shot).collect()
}

impl Judge {
    pub fn start(bot: &mut impl Ask, (options, size, fleet): (&str, Spot, &str)) -> Self {
        assert_eq!(bot.ask(&format!("START battleship {options}")), "OK");
        let placed = bot.ask("PLACE");
        let (ours, theirs) = (Fleet::parse(fleet), Fleet::parse(&placed));
        assert!(theirs.ships.iter().map(Vec::len).eq(ours.ships.iter().map(Vec::len)), "{placed}");
        Self { size, ours, theirs, placed, unanswered: None, steps: Vec::new() }
    }

    pub fn is_over(&self) -> bool {
        self.ours.is_sunk() || self.theirs.is_sunk()
    }

    fn over(&self) -> Option<&str> {
        self.is_over().then_some(if self.ours.is_sunk() { "OVER win" } else { "OVER loss" })
    }

    pub fn ask_for_shot(&mut self, bot: &mut impl Ask) {
        let reply = bot.ask("BEGIN");
        if let Some(over) = self.over() {
            return assert_eq!(reply, over);
        }
        let [shot] = spots(&reply)[..] else { panic!("{reply:?} is no shot") };
        assert!(shot.0 < self.size.0 && shot.1 < self.size.1, "{reply}");
        assert_eq!(self.ours.earlier_answer(shot), None, "{reply} again");
        assert_eq!(*self.unanswered.get_or_insert(shot), shot);
    }

    pub fn tell_result(&mut self, bot: &mut impl Ask) {
        match self.unanswered.take() {
            Some(shot) => {
                assert_eq!(bot.ask(&format!("RESULT {}", self.ours.fire(shot))), "OK");
                self.steps.push(Step::Result { unanswered: Some(shot) });
            }
            None => assert!(bot.ask("RESULT miss").starts_with("ERROR ")),
        }
    }

    /// Sends one random command of the game.
    pub fn step(&mut self, bot: &mut impl Ask, random: &mut impl Rng) {
        // Now and then just off the board.
        let spot = (random.random_range(0..=self.size.0), random.random_range(0..self.size.1));
        match random.random_range(0..17) {
            0 => assert_eq!(bot.ask("PLACE"), self.placed),
            1 => {
                let wrong = WRONG.choose(random).unwrap();
                assert!(bot.ask(wrong).starts_with("ERROR "), "{wrong}");
            }
            2..4 => self.undo(bot),
            4..8 => self.ask_for_shot(bot),
            16 => self.analyze(bot),
            _ if self.is_over() => {}
            8..12 => self.tell_result(bot),
            12..14 => self.choose_shot(bot, spot),
            _ => self.fire(bot, spot),
        }
    }

    /// Fires on the bot's behalf, as a user with a paper game would.
    fn choose_shot(&mut self, bot: &mut impl Ask, (x, y): Spot) {
        if x < self.size.0 && y < self.size.1 && self.ours.earlier_answer((x, y)).is_none() {
            assert_eq!(bot.ask(&format!("RESULT {x},{y} {}", self.ours.fire((x, y)))), "OK");
            self.steps.push(Step::Result { unanswered: self.unanswered.take() });
        } else {
            assert!(bot.ask(&format!("RESULT {x},{y} miss")).starts_with("ERROR "));
        }
    }

    /// Every open cell is rated, and only a ship is certain.
    fn analyze(&self, bot: &mut impl Ask) {
        let replies = bot.ask_for_block("ANALYZE top=99");
        if let Some(over) = self.over() {
            return assert_eq!(replies, [over]);
        }
        let shots = candidates(&replies);
        assert_eq!(shots.len() + self.ours.answers.len(), self.size.0 * self.size.1);
        for (spot, chance) in shots {
            assert_eq!(self.ours.earlier_answer(spot), None, "{replies:?}");
            let is_ship = self.ours.ships.iter().any(|ship| ship.contains(&spot));
            assert!(chance <= 1.0 && (chance < 1.0 || is_ship), "{spot:?} in {replies:?}");
        }
    }

    fn undo(&mut self, bot: &mut impl Ask) {
        let (reply, is_over) = (bot.ask("UNDO"), self.is_over());
        match self.steps.pop_if(|_| !is_over) {
            None => return assert!(reply.starts_with("ERROR "), "{reply}"),
            Some(Step::Turn) => self.theirs.answers.pop(),
            Some(Step::Result { unanswered }) => {
                self.unanswered = unanswered;
                self.ours.answers.pop()
            }
        };
        assert_eq!(reply, "OK");
    }

    pub fn fire(&mut self, bot: &mut impl Ask, (x, y): Spot) {
        let reply = bot.ask(&format!("TURN {x},{y}"));
        if x < self.size.0 && y < self.size.1 {
            assert_eq!(reply, self.theirs.fire((x, y)));
            self.steps.push(Step::Turn);
        } else {
            assert!(reply.starts_with("ERROR "), "{reply}");
        }
    }
}
