//! The standings and the crosstable on a page.

use crate::tools::arena::results::standings::{HEADINGS, HeadToHead, Standings};
use crate::tools::html::page::{self, escape};
use crate::tools::html::viewer;

const STYLE: &str = "<style>.crosstable { width: auto; } \
    .crosstable tbody th { min-width: 8rem; max-width: 18rem; overflow-wrap: anywhere; } \
    .crosstable td { text-align: right; white-space: nowrap; padding: 0.35rem; \
    background: color-mix(in srgb, var(--accent) var(--heat, 0%), transparent); }</style>";

pub fn render(all: &Standings) -> String {
    let ranks: String = (1..=all.standings.len()).map(|rank| format!("<td>{rank}")).collect();
    let rows = all.standings.iter().zip(&all.crosstable).zip(1..).map(|((standing, row), rank)| {
        let cells: String = row.iter().map(|it| it.as_ref().map_or("<td>".into(), cell)).collect();
        format!("<tr><th>{rank}. {}{cells}\n", escape(&standing.name))
    });
    format!(
        "{}<h2>Crosstable</h2>{STYLE}<p class=\"hint\">Each row's score against each column. A \
         cell leads to its games.</p><div class=\"scroll\"><table class=\"crosstable\"><thead><tr>\
         <th>{ranks}<tbody>{}</table></div>\n",
        page::table(&HEADINGS, all.table()),
        rows.collect::<String>()
    )
}

fn cell(cell: &HeadToHead) -> String {
    let link = |index: usize, text| format!("<a href=\"{}\">{text}</a>", viewer::link(index + 1));
    let text = match cell.matches[..] {
        [index] => link(index, cell.percent()),
        _ => {
            let links =
                cell.matches.iter().map(|&index| link(index, format!("match {}", index + 1)));
            format!("{} in {}", cell.percent(), links.collect::<Vec<_>>().join(", "))
        }
    };
    let heat = 35.0 * cell.score.share().unwrap_or_default();
    format!("<td title=\"{}\" style=\"--heat:{heat:.0}%\">{text}", cell.score)
}
