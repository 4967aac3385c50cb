//! Shows how far a review has come, on a terminal only.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

pub fn progress_bar(count: usize, things: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("Reviewing {bar:30} {pos}/{len} {msg}, {eta} left");
    let bar = ProgressBar::new(count as u64).with_style(style.expect("the template is valid"));
    bar.with_message(things).with_finish(ProgressFinish::AndClear)
}
