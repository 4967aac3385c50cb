//! The page of several shooters: their figures, histograms, learning curves and heat maps.

use std::collections::BTreeMap;

use super::series::{Figures, Series};
use crate::battleship::Grid;
use crate::tools::html::chart::{Axis, Chart};
use crate::tools::html::page::{self, escape};

/// As many as the style sheet has.
const COLOURS: usize = 6;
/// The most points that a learning curve has, once its first games are past.
const CURVE_POINTS: usize = 25;

type Points = Vec<(f64, f64)>;

pub fn render(all: &[Series]) -> String {
    let shown: Vec<(&Series, Figures)> =
        all.iter().filter_map(|it| Some((it, it.figures()?))).collect();
    let headings =
        ["", "Shooter", "Against", "Game", "Games", "Mean shots", "Median", "Least", "Most"];
    let rows = shown.iter().zip(1..).map(|((_, figures), number)| table_row(number, figures));
    let key = |(index, (_, figures)): (usize, &(_, Figures))| {
        format!("<li class=\"{}\">{}. {}\n", colour(index), index + 1, escape(&figures.shooter))
    };
    let lines = |points: fn(&Series) -> Points| shown.iter().map(|it| points(it.0)).collect();
    let body = [
        format!("<style>{}</style>", include_str!("page.css")),
        page::table(&headings, rows),
        format!("<ul class=\"key\">{}</ul>", shown.iter().enumerate().map(key).collect::<String>()),
        "<section class=\"columns\"><div id=\"histograms\"><h2>Shots to sink the fleet</h2>".into(),
        overlay("shots", "% of games", lines(histogram)),
        "</div><div id=\"curves\"><h2>Learning curve</h2>".into(),
        overlay("games", "mean shots", lines(learning_curve)),
        "</div></section>".into(),
        shown.iter().zip(1..).map(|((series, _), number)| heat_maps(number, series)).collect(),
    ];
    body.concat()
}

fn table_row(number: usize, figures: &Figures) -> Vec<String> {
    let Figures { shooter, against, game, games, median, least, most, .. } = figures;
    let cells: [&dyn ToString; 9] =
        [&number, shooter, against, game, games, &figures.mean, median, least, most];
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
    let mut chart = Chart::new(axis(x, |point| point.0), axis(y, |point| point.1));
    for (index, points) in lines.into_iter().enumerate() {
        chart.line(&format!("series {}", colour(index)), points);
    }
    chart.render(&format!("Each shooter's {y} by {x}"))
}

/// The outline of the bars.
fn histogram(series: &Series) -> Points {
    let mut games: BTreeMap<u32, f64> = BTreeMap::new();
    series.counted().for_each(|shots| *games.entry(shots).or_default() += 1.0);
    let total: f64 = games.values().sum();
    let (least, most) = (series.counted().min().unwrap_or(0), series.counted().max().unwrap_or(0));
    let bar = |shots: u32| {
        let height = games.get(&shots).map_or(0.0, |games| 100.0 * games / total);
        [-0.5, 0.5].map(|side| (f64::from(shots) + side, height))
    };
    let (start, end) = ((f64::from(least) - 0.5, 0.0), (f64::from(most) + 0.5, 0.0));
    [start].into_iter().chain((least..=most).flat_map(bar)).chain([end]).collect()
}

/// The mean of each run of games. The first runs are short, as most is learned there.
fn learning_curve(series: &Series) -> Points {
    let games: Vec<(&u32, &u32)> = series.shots.iter().collect();
    let longest = games.len().div_ceil(CURVE_POINTS);
    let (mut points, mut rest, mut length) = (Vec::new(), &games[..], longest.div_ceil(16));
    while !rest.is_empty() {
        // A short last run would be all noise, so it joins the one before.
        let run;
        (run, rest) = rest.split_at(if rest.len() < 2 * length { rest.len() } else { length });
        let mean = |part: fn(&(&u32, &u32)) -> u32| {
            run.iter().map(|game| f64::from(part(game))).sum::<f64>() / run.len() as f64
        };
        points.push((mean(|game| *game.0), mean(|game| *game.1)));
        length = longest.min(2 * length);
    }
    points
}

fn heat_maps(number: usize, series: &Series) -> String {
    let early = format!("Fired at within the first {} shots, in % of games", series.early());
    format!(
        "<h2>{number}. {}</h2><section class=\"columns {}\">{}{}</section>\n",
        escape(&series.settings.shooter),
        colour(number - 1),
        heat_map(series, &series.occupied, "Held a ship, in % of games"),
        heat_map(series, &series.fired_early, &early),
    )
}

fn heat_map(series: &Series, games: &Grid, caption: &str) -> String {
    let (board, most) = (series.variant.board(), games.max().max(1.0));
    let square = |cell| {
        let (percent, heat) =
            (100.0 * games[cell] / series.played() as f32, 70.0 * games[cell] / most);
        format!("<span title=\"{cell}\" style=\"--heat:{heat:.0}%\">{percent:.0}</span>")
    };
    let squares: String = board.cells().map(square).collect();
    format!(
        "<figure><figcaption>{caption}</figcaption>\
         <div class=\"heat\" style=\"--columns:{}\">{squares}</div></figure>",
        board.width()
    )
}
