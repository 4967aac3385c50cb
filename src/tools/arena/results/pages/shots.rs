//! The page of several shooters: their figures, histograms, learning curves and heat maps.

use std::collections::BTreeMap;

use crate::battleship::Grid;
use crate::tools::arena::results::shots::{Shooter, ShotSummary};
use crate::tools::html::page::{self, escape};
use crate::tools::html::plot::{Axis, Plot};

/// As many as the style sheet has.
const COLOURS: usize = 6;
/// The most points that a learning curve has, once its first games are past.
const CURVE_POINTS: usize = 25;

type Points = Vec<(f64, f64)>;

pub fn render(all: &[Shooter]) -> String {
    let shown: Vec<(&Shooter, ShotSummary)> =
        all.iter().filter_map(|it| Some((it, it.summary()?))).collect();
    let headings =
        ["", "Shooter", "Against", "Game", "Games", "Mean shots", "Median", "Least", "Most"];
    let rows = shown.iter().zip(1..).map(|((_, summary), number)| table_row(number, summary));
    let key = |(index, (_, summary)): (usize, &(_, ShotSummary))| {
        format!("<li class=\"{}\">{}. {}\n", colour(index), index + 1, escape(&summary.shooter))
    };
    let lines = |points: fn(&Shooter) -> Points| shown.iter().map(|it| points(it.0)).collect();
    let body = [
        format!("<style>{}</style>", include_str!("shots.css")),
        page::table(&headings, rows),
        format!("<ul class=\"key\">{}</ul>", shown.iter().enumerate().map(key).collect::<String>()),
        "<section class=\"columns\"><div id=\"histograms\"><h2>Shots to sink the fleet</h2>".into(),
        overlay("shots", "% of games", lines(histogram)),
        "</div><div id=\"curves\"><h2>Learning curve</h2>".into(),
        overlay("games", "mean shots", lines(learning_curve)),
        "</div></section>".into(),
        shown.iter().zip(1..).map(|((shooter, _), number)| heat_maps(number, shooter)).collect(),
    ];
    body.concat()
}

fn table_row(number: usize, summary: &ShotSummary) -> Vec<String> {
    let ShotSummary { shooter, against, game, mean, median, least, most, .. } = summary;
    let cells: [&dyn ToString; 9] =
        [&number, shooter, against, game, &mean.games, mean, median, least, most];
    cells.map(ToString::to_string).into()
}

fn colour(index: usize) -> String {
    format!("shooter-{}", index % COLOURS)
}

/// One line for each shooter, on axes that hold them all.
fn overlay(x: &'static str, y: &'static str, lines: Vec<Points>) -> String {
    let axis = |title, part: fn(&(f64, f64)) -> f64| {
        let values = || lines.iter().flatten().map(part);
        let (least, most) = (values().reduce(f64::min), values().reduce(f64::max));
        let least = least.unwrap_or(0.0).floor();
        Axis { title, range: least..=most.unwrap_or(0.0).ceil().max(least + 1.0) }
    };
    let mut plot = Plot::new(axis(x, |point| point.0), axis(y, |point| point.1));
    for (index, points) in lines.into_iter().enumerate() {
        plot.line(&format!("series {}", colour(index)), points);
    }
    plot.render(&format!("Each shooter's {y} by {x}"))
}

/// The outline of the bars.
fn histogram(shooter: &Shooter) -> Points {
    let mut games: BTreeMap<u32, f64> = BTreeMap::new();
    shooter.after_warm_up().for_each(|game| *games.entry(game.shots()).or_default() += 1.0);
    let total: f64 = games.values().sum();
    let [least, most] = [games.keys().min(), games.keys().max()].map(|it| *it.unwrap_or(&0));
    let bar = |shots: u32| {
        let height = games.get(&shots).map_or(0.0, |games| 100.0 * games / total);
        [-0.5, 0.5].map(|side| (f64::from(shots) + side, height))
    };
    let (start, end) = ((f64::from(least) - 0.5, 0.0), (f64::from(most) + 0.5, 0.0));
    [start].into_iter().chain((least..=most).flat_map(bar)).chain([end]).collect()
}

/// The mean shots in each stretch of games. The first are short, since most is learned there.
fn learning_curve(shooter: &Shooter) -> Points {
    let games: Vec<_> = shooter.games.values().map(|it| [it.number, it.shots()]).collect();
    let longest = games.len().div_ceil(CURVE_POINTS);
    let (mut points, mut rest, mut length) = (Vec::new(), &games[..], longest.div_ceil(16));
    while !rest.is_empty() {
        // A short last stretch would be all noise, so it joins the one before.
        let run;
        (run, rest) = rest.split_at(if rest.len() < 2 * length { rest.len() } else { length });
        let sum = |part: usize| run.iter().map(|game| f64::from(game[part])).sum::<f64>();
        points.push((sum(0) / run.len() as f64, sum(1) / run.len() as f64));
        length = longest.min(2 * length);
    }
    points
}

fn heat_maps(number: usize, shooter: &Shooter) -> String {
    let early = format!("Fired at within the first {} shots, in % of games", shooter.early());
    format!(
        "<h2>{number}. {}</h2><section class=\"columns {}\">{}{}</section>\n",
        escape(&shooter.settings.shooter),
        colour(number - 1),
        heat_map(shooter, &shooter.occupied, "Held a ship, in % of games"),
        heat_map(shooter, &shooter.fired_early, &early),
    )
}

fn heat_map(shooter: &Shooter, games: &Grid, caption: &str) -> String {
    let (board, most) = (shooter.variant.board(), games.max().max(1.0));
    let square = |cell| {
        let (percent, heat) =
            (100.0 * games[cell] / shooter.games.len() as f32, 70.0 * games[cell] / most);
        format!("<span title=\"{cell}\" style=\"--heat:{heat:.0}%\">{percent:.0}</span>")
    };
    let squares: String = board.cells().map(square).collect();
    format!(
        "<figure><figcaption>{caption}</figcaption>\
         <div class=\"heat\" style=\"--columns:{}\">{squares}</div></figure>",
        board.width()
    )
}
