//! Line plots as inline SVG, coloured by the page's style sheet.

use std::ops::RangeInclusive;

use super::page::escape;

const WIDTH: f64 = 560.0;
const HEIGHT: f64 = 260.0;
/// The room for labels on the left, on the right, above and below.
const MARGINS: [f64; 4] = [40.0, 20.0, 28.0, 40.0];

pub struct Axis {
    pub title: &'static str,
    pub range: RangeInclusive<f64>,
}

impl Axis {
    /// How far along the axis `value` lies, from 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value - self.range.start()) / (self.range.end() - self.range.start()).max(f64::EPSILON)
    }

    /// Up to nine round whole numbers.
    fn ticks(&self) -> impl Iterator<Item = f64> {
        let (start, end) = (*self.range.start(), *self.range.end());
        let mut steps = (0..20).flat_map(|power| [1.0, 2.0, 5.0].map(|n| n * 10f64.powi(power)));
        let step = steps.find(|step| step * 8.0 >= end - start).unwrap_or(end - start);
        let first = (start / step).ceil() * step;
        (0..9).map(move |count| first + f64::from(count) * step).filter(move |&tick| tick <= end)
    }
}

pub struct Plot {
    x: Axis,
    y: Axis,
    shapes: String,
}

impl Plot {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, shapes: String::new() }
    }

    /// Adds a line through `points`, in the style of `class`.
    pub fn line(&mut self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) {
        self.shapes += &self.polyline(class, points);
    }

    /// The plot, with a `description` for those who cannot see it.
    pub fn render(&self, description: &str) -> String {
        let (left, right) = (*self.x.range.start(), *self.x.range.end());
        let (bottom, top) = (*self.y.range.start(), *self.y.range.end());
        let label = |(x, y): (f64, f64), anchor, text: &str| {
            format!(r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}">{}</text>"#, escape(text))
        };
        let mut axes = label((0.0, 12.0), "start", self.y.title);
        axes += &label((WIDTH / 2.0, HEIGHT - 4.0), "middle", self.x.title);
        for tick in self.x.ticks() {
            let (x, y) = self.place((tick, bottom));
            axes += &self.polyline("grid", [(tick, bottom), (tick, top)]);
            axes += &label((x, y + 16.0), "middle", &tick.to_string());
        }
        for tick in self.y.ticks() {
            let (x, y) = self.place((left, tick));
            axes += &self.polyline("grid", [(left, tick), (right, tick)]);
            axes += &label((x - 6.0, y + 4.0), "end", &tick.to_string());
        }
        format!(
            r#"<svg class="chart" viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="{}">{axes}{}</svg>"#,
            escape(description),
            self.shapes
        )
    }

    fn polyline(&self, class: &str, points: impl IntoIterator<Item = (f64, f64)>) -> String {
        let places = points.into_iter().map(|point| self.place(point));
        let places: String = places.map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
        format!(r#"<polyline class="{class}" points="{places}"/>"#)
    }

    fn place(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let [left, right, top, bottom] = MARGINS;
        let (across, up) = (self.x.share(x), self.y.share(y));
        (left + across * (WIDTH - left - right), HEIGHT - bottom - up * (HEIGHT - top - bottom))
    }
}
