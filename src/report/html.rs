//! A page of the Lab as one HTML file, which has no script and asks for nothing else.

use quick_xml::escape::escape;

use super::Table;
use crate::rules::Side;

const STYLE: &str = include_str!("../../assets/report.css");
/// The window's.
const SIDE_COLORS: [&str; 2] = ["#f29e38", "#4fb3e8"];

/// What a page of the Lab exports.
pub struct Report {
    pub title: String,
    /// What it was played with.
    pub settings: String,
    pub parts: Vec<Part>,
}

/// A table, and how it is drawn. A spreadsheet gets only the table.
pub struct Part {
    /// With one, the table's own title is small print.
    pub heading: Option<&'static str>,
    pub table: Table,
    pub chart: Chart,
}

pub enum Chart {
    None,
    /// For each row, a bar in a side's colour, from 0 to 1.
    Bars(Vec<(Side, f64)>),
    /// For each row, the chances that colour its cells from the second on.
    Heat(Vec<Vec<f64>>),
    /// They take the table's place.
    Plots(Vec<Plot>),
}

/// A chance along some steps, and perhaps another to compare it with.
pub struct Plot {
    pub title: String,
    pub steps: Vec<String>,
    pub chances: Vec<f64>,
    pub compared: Vec<f64>,
}

impl From<Table> for Part {
    fn from(table: Table) -> Self {
        Self { heading: None, table, chart: Chart::None }
    }
}

impl Part {
    pub fn new(table: Table, chart: Chart) -> Self {
        Self { heading: None, table, chart }
    }

    pub fn headed(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    /// Nothing if there are none.
    pub fn of_sentences(title: &str, sentences: Vec<String>) -> Option<Self> {
        (!sentences.is_empty()).then(|| Table::new(title, &[], sentences.into_iter().map(|it| vec![it])).into())
    }

    fn html(&self) -> String {
        let title = escape(&self.table.title);
        let body = match &self.chart {
            _ if self.table.rows.is_empty() => return format!("<p>{title}</p>\n"),
            Chart::Plots(plots) => format!("<div class=\"plots\">{}</div>", plots.iter().map(plot).collect::<String>()),
            Chart::Heat(_) => format!("<table class=\"heated\">\n{}</table>", self.rows()),
            Chart::None | Chart::Bars(_) => format!("<table>\n{}</table>", self.rows()),
        };
        match self.heading {
            Some(heading) => format!("<section><h2>{}</h2>{body}<p>{title}</p></section>\n", escape(heading)),
            None => format!("<section><h2>{title}</h2>{body}</section>\n"),
        }
    }

    fn rows(&self) -> String {
        let (headings, rows) = self.table.rows.split_at(usize::from(self.table.has_headings));
        let with_bar = |mut cells: Vec<String>, bar: Option<String>| {
            bar.into_iter().for_each(|bar| cells.insert(1.min(cells.len()), bar));
            format!("<tr>{}</tr>\n", cells.concat())
        };
        let bars = if let Chart::Bars(bars) = &self.chart { Some(bars) } else { None };
        let heading = |texts: &Vec<String>| {
            let cells = texts.iter().map(|text| format!("<th>{}</th>", escape(text))).collect();
            with_bar(cells, bars.map(|_| "<th></th>".to_owned()))
        };
        let row = |(row, texts): (usize, &Vec<String>)| {
            let chance = |column: usize| match &self.chart {
                Chart::Heat(chances) => chances.get(row)?.get(column.checked_sub(1)?),
                _ => None,
            };
            let cell = |(column, text): (usize, &String)| match chance(column) {
                Some(&chance) => {
                    format!("<td class=\"heat\" style=\"background:{}\">{}</td>", heat(chance), escape(text))
                }
                None => format!("<td>{}</td>", escape(text)),
            };
            with_bar(texts.iter().enumerate().map(cell).collect(), bars.map(|bars| bar(bars.get(row))))
        };
        headings.iter().map(heading).chain(rows.iter().enumerate().map(row)).collect()
    }
}

impl Report {
    pub fn tables(&self) -> Vec<Table> {
        let settings = Table::new(&self.settings, &[], []);
        [settings].into_iter().chain(self.parts.iter().map(|part| part.table.clone())).collect()
    }

    pub fn html(&self) -> String {
        let (title, settings) = (escape(&self.title), escape(&self.settings));
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n<p>{settings}</p>\n\
             {}<footer>Made with Ironroll {}.</footer>\n</body>\n</html>\n",
            self.parts.iter().map(Part::html).collect::<String>(),
            env!("CARGO_PKG_VERSION"),
        )
    }
}

/// From the second side's colour at 0, through none, to the first's at 1.
fn heat(chance: f64) -> String {
    let side = if chance > 0.5 { Side::First } else { Side::Second };
    format!("{}{:02x}", SIDE_COLORS[side], (20.0 + 250.0 * (chance - 0.5).abs()) as u8)
}

fn bar(bar: Option<&(Side, f64)>) -> String {
    let svg = bar.map(|&(side, share)| {
        format!(
            "<svg width=\"100%\" height=\"12\" aria-hidden=\"true\">\
             <rect width=\"100%\" height=\"12\" rx=\"4\" fill=\"#14121f\"/>\
             <rect width=\"{:.1}%\" height=\"12\" rx=\"4\" fill=\"{}\"/></svg>",
            100.0 * share,
            SIDE_COLORS[side]
        )
    });
    format!("<td class=\"bar\">{}</td>", svg.unwrap_or_default())
}

fn plot(Plot { title, steps, chances, compared }: &Plot) -> String {
    const MOST_LABELS: usize = 6;
    const LEFT: f64 = 34.0;
    const WIDTH: f64 = 184.0;
    let x = |step: usize| LEFT + WIDTH * step as f64 / (steps.len().max(2) - 1) as f64;
    let y = |chance: f64| 98.0 - 90.0 * chance;
    let rule = |chance: f64| {
        let y = y(chance);
        format!(
            "<path d=\"M{LEFT} {y}h{WIDTH}\" stroke=\"#3e375f\"/>\
             <text x=\"{}\" y=\"{y}\" dy=\"4\" text-anchor=\"end\">{}%</text>",
            LEFT - 4.0,
            100.0 * chance
        )
    };
    let label = |(step, text): (usize, &String)| {
        format!("<text x=\"{:.1}\" y=\"113\" text-anchor=\"middle\">{}</text>", x(step), escape(text))
    };
    let line = |chances: &[f64], stroke: &str| {
        let points = chances.iter().enumerate().map(|(step, &chance)| format!("{:.1},{:.1} ", x(step), y(chance)));
        format!(
            "<polyline points=\"{}\" fill=\"none\" stroke-linejoin=\"round\" {stroke}/>",
            points.collect::<String>()
        )
    };
    format!(
        "<figure><figcaption>{0}</figcaption><svg viewBox=\"0 0 236 118\" role=\"img\" aria-label=\"{0}\">{1}{2}{3}{4}</svg></figure>\n",
        escape(title),
        [0.0, 0.5, 1.0].map(rule).concat(),
        steps.iter().enumerate().step_by(steps.len().div_ceil(MOST_LABELS).max(1)).map(label).collect::<String>(),
        line(compared, "stroke=\"#b5afcc\" stroke-width=\"1.5\" stroke-dasharray=\"4 3\""),
        line(chances, &format!("stroke=\"{}\" stroke-width=\"2.5\"", SIDE_COLORS[Side::First])),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_text_wherever_it_is() {
        let name = || "<script>\"&'</title>".to_owned();
        let table = || Table::new(name(), &[&name(), &name()], [vec![name(), name()]]);
        let plot = Plot { title: name(), steps: vec![name(); 2], chances: vec![0.0, 1.0], compared: Vec::new() };
        let charts = [
            Chart::None,
            Chart::Bars(vec![(Side::First, 0.25)]),
            Chart::Heat(vec![vec![0.9]]),
            Chart::Plots(vec![plot]),
        ];
        let parts = charts.into_iter().map(|chart| Part::new(table(), chart)).collect();
        let html = Report { title: name(), settings: name(), parts }.html();
        assert_eq!(html.matches("&lt;script&gt;&quot;&amp;&apos;&lt;/title&gt;").count(), 3 + 3 * 5 + 5);
        assert!(!html.contains("<script") && !html.contains("://") && !html.contains("url("));
        assert!(html.contains("width=\"25.0%\"") && html.contains("points=\"34.0,98.0 218.0,8.0 \""));
    }
}
