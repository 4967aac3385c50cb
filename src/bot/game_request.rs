//! Which game is asked for, by `START` or by the settings.

use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};

use crate::base::text::{parse_count, quoted};
use crate::battleship::rules as battleship;
use crate::inarow::rules::{Cell, Kind, RuleSet, Variant};

/// The games that the bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum GameKind {
    #[default]
    Connect6,
    TicTacToe,
    Battleship,
}

impl GameKind {
    pub const ALL: [Self; 3] = [Self::Connect6, Self::TicTacToe, Self::Battleship];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Connect6 => "connect6",
            Self::TicTacToe => "tictactoe",
            Self::Battleship => "battleship",
        }
    }
}

impl From<Kind> for GameKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Connect6 => Self::Connect6,
            Kind::TicTacToe => Self::TicTacToe,
        }
    }
}

impl FromStr for GameKind {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> Result<Self> {
        let plain = name.replace('-', "");
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(&plain)).with_context(
            || format!("unknown game {}: use connect6, tictactoe or battleship", quoted(name)),
        )
    }
}

/// A board's size, written `N` or `WxH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const fn square(side: usize) -> Self {
        Self { width: side, height: side }
    }
}

impl FromStr for Size {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (parse_count(width), parse_count(height)) {
            (Ok(width), Ok(height)) => Ok(Self { width, height }),
            _ => bail!("{} is not a size: write N or WxH", quoted(text)),
        }
    }
}

/// The lengths of a fleet's ships, written `5,4,3`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lengths(Vec<usize>);

impl FromStr for Lengths {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let lengths = text.split(',').map(parse_count).collect::<Result<_>>();
        lengths.map(Self).context("write a fleet as its ships' lengths, such as 5,4,3,2,2")
    }
}

/// Whether ships may touch, written `yes` or `no`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch(bool);

impl FromStr for Touch {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.to_ascii_lowercase().as_str() {
            "yes" => Ok(Self(true)),
            "no" => Ok(Self(false)),
            _ => bail!("touch is yes or no, not {}", quoted(text)),
        }
    }
}

/// A game as far as it was named. Whatever is `None` takes its default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GameRequest {
    pub kind: Option<GameKind>,
    pub rules: Option<RuleSet>,
    pub size: Option<Size>,
    pub k: Option<usize>,
    pub fleet: Option<Lengths>,
    pub touch: Option<Touch>,
    pub opponent: Option<String>,
}

impl GameRequest {
    pub fn of(kind: GameKind) -> Self {
        Self { kind: Some(kind), ..Self::default() }
    }

    pub fn kind(&self) -> GameKind {
        self.kind.unwrap_or_default()
    }

    /// Fills the gaps from `defaults`, whose size and rules apply to its own game only.
    pub fn or(mut self, defaults: &Self) -> Self {
        if *self.kind.get_or_insert(defaults.kind()) == defaults.kind() {
            self.size = self.size.or(defaults.size);
            self.rules = self.rules.or(defaults.rules);
        }
        self
    }

    /// Whether the game can be played on a board of that size, with whatever fleet.
    pub fn check_size(&self) -> Result<()> {
        match self.kind() {
            GameKind::Connect6 | GameKind::TicTacToe => self.variant().map(drop),
            GameKind::Battleship => {
                Self { fleet: Some(Lengths(vec![1])), ..self.clone() }.battleship().map(drop)
            }
        }
    }

    /// The Battleship game that is asked for.
    pub fn battleship(&self) -> Result<battleship::Variant> {
        ensure!(self.rules.is_none() && self.k.is_none(), "battleship takes no rules and no k");
        let usual = Size::square(battleship::Variant::DEFAULT_SIDE);
        let Size { width, height } = self.size.unwrap_or(usual);
        let lengths =
            self.fleet.as_ref().map_or(&battleship::Variant::DEFAULT_FLEET[..], |fleet| &fleet.0);
        let touch = self.touch.is_none_or(|touch| touch.0);
        battleship::Variant::new(battleship::Board::new(width, height)?, lengths, touch)
    }

    /// The Connect6 or tic-tac-toe game that is asked for.
    pub fn variant(&self) -> Result<Variant> {
        ensure!(
            self.fleet.is_none() && self.touch.is_none() && self.opponent.is_none(),
            "fleet, touch and opponent are options of battleship"
        );
        match self.kind() {
            GameKind::Connect6 => {
                ensure!(self.k.is_none(), "connect6 takes no k");
                let Size { width, height } = self.size.unwrap_or(Size::square(Cell::MAX_SIDE));
                ensure!(width == height, "a Connect6 board is square, not {width}x{height}");
                Variant::connect6(width, self.rules.unwrap_or_default())
            }
            GameKind::TicTacToe => {
                ensure!(self.rules.is_none(), "tictactoe takes no rules");
                let Size { width, height } = self.size.unwrap_or(Size::square(3));
                Variant::tictactoe(width, height, self.k.unwrap_or(3))
            }
            GameKind::Battleship => bail!("battleship is not played with stones"),
        }
    }
}
