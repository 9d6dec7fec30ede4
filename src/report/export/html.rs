//! The report as one HTML file, with no script and nothing to fetch.

use super::Document;
use crate::chart::SHEET_WIDTH;
use crate::report::Figure;
use crate::report::Severity;
use crate::report::one_pager::{OnePager, PagePart};
use crate::report::{Block, Entry, Link, ReportTable};
use crate::text::{escape::markup, rich};

const PHONE_WIDTH: f64 = 340.0;

fn sentence(text: &str) -> String {
    rich::spans(text)
        .map(|(span, strong)| if strong { format!("<strong>{}</strong>", markup(span)) } else { markup(span) })
        .collect()
}

fn cell(cell: &Entry) -> String {
    let text = match (&cell.link, cell.tone) {
        (Some(Link::Web(address)), _) => format!(r#"<a href="{0}" rel="noreferrer">{0}</a>"#, markup(address)),
        (_, Some(tone)) => {
            format!(r#"<span class="badge {}">{} {}</span>"#, tone.class(), tone.sign(), sentence(&cell.text))
        }
        _ => sentence(&cell.text),
    };
    if cell.detail.is_empty() { text } else { format!("{text}<small>{}</small>", sentence(&cell.detail)) }
}

fn table(table: &ReportTable) -> String {
    let is_number: Vec<bool> = (0..table.columns.len()).map(|column| table.numbers_in(column) > 0).collect();
    let class = |column: usize| if is_number[column] { r#" class="number""# } else { "" };
    let head: String = table
        .columns
        .iter()
        .enumerate()
        .map(|(column, name)| format!(r#"<th scope="col"{}>{}</th>"#, class(column), markup(name)))
        .collect();
    let field = |(column, found): (usize, &Entry)| match found.tone {
        _ if column == 0 => format!(r#"<th scope="row">{}</th>"#, cell(found)),
        Some(tone) if table.is_matrix => {
            format!(r#"<td class="{}">{}</td>"#, tone.class(), cell(found).replace(" · ", "<br>"))
        }
        _ => format!("<td{}>{}</td>", class(column), cell(found)),
    };
    let rows: String = table
        .rows
        .iter()
        .map(|row| format!("<tr>{}</tr>\n", row.iter().enumerate().map(field).collect::<String>()))
        .collect();
    let caption =
        if table.title.is_empty() { String::new() } else { format!("<caption>{}</caption>", markup(&table.title)) };
    let note =
        if table.note.is_empty() { String::new() } else { format!(r#"<p class="note">{}</p>"#, sentence(&table.note)) };
    let kind = if table.is_matrix {
        "table matrix"
    } else if table.rows.len() > 8 {
        "table long"
    } else {
        "table"
    };
    format!(
        "<div class=\"{kind}\"><table>{caption}\n<thead><tr>{head}</tr></thead>\n\
         <tbody>\n{rows}</tbody></table>{note}</div>"
    )
}

/// A chart is drawn for its width, since text that is scaled down to a phone cannot be read.
fn chart(figure: &Figure, class: &str, width: f64) -> String {
    format!(r#"<div class="{class}">{}</div>"#, figure.chart.svg(&figure.table.title, width, false))
}

fn figure(figure: &Figure, has_narrow_copy: bool) -> String {
    let charts = if has_narrow_copy {
        chart(figure, "wide", SHEET_WIDTH) + &chart(figure, "narrow", PHONE_WIDTH)
    } else {
        chart(figure, "plot", SHEET_WIDTH)
    };
    format!(
        r#"<figure><figcaption>{}</figcaption>{charts}<p class="note">{}</p></figure>"#,
        markup(&figure.table.title),
        sentence(&figure.method)
    )
}

/// The first sentence and the first chart under a note, laid out as the page's Results are.
pub(crate) fn for_page(note: &str, blocks: &[Block]) -> String {
    let card = |found: &Block| {
        let Block::Figure(figure) = found else { return None };
        let charts = chart(figure, "plot wide", SHEET_WIDTH) + &chart(figure, "plot narrow", PHONE_WIDTH);
        let title = markup(&figure.table.title);
        Some(format!(r#"<figure class="card"><div class="title"><h2>{title}</h2></div>{charts}</figure>"#))
    };
    format!(
        r#"<p class="note">{}</p>{}<div class="lead beside-tiles">{}</div>"#,
        markup(note),
        blocks.first().map(block).unwrap_or_default(),
        blocks.iter().find_map(card).unwrap_or_default(),
    )
}

fn block(block: &Block) -> String {
    let html = match block {
        Block::Answer(text) => format!(r#"<p class="answer">{}</p>"#, sentence(text)),
        Block::Text(text) | Block::Next(text, ..) => format!("<p>{}</p>", sentence(text)),
        Block::Notice(notice) => format!(
            r#"<p class="notice{}">{}</p>"#,
            if notice.level == Severity::Info { "" } else { " open" },
            sentence(&notice.message)
        ),
        Block::Tiles(tiles) => format!(
            r#"<dl class="tiles">{}</dl>"#,
            tiles
                .iter()
                .map(|tile| format!("<div><dt>{}</dt><dd>{}</dd></div>", sentence(&tile.label), cell(&tile.value)))
                .collect::<String>()
        ),
        Block::Figure(found) => figure(found, false),
        Block::Table(found) => table(found),
        Block::Heading(text) => format!("<h3>{}</h3>", sentence(text)),
        Block::List(items) => {
            format!("<ul>{}</ul>", items.iter().map(|item| format!("<li>{}</li>", sentence(item))).collect::<String>())
        }
    };
    html + "\n"
}

/// For another program's page, such as a notebook. It brings no style sheet, which would restyle that page, and has
/// paper of its own, since the charts' colours are for a light one. MathJax must leave a user's dollar signs alone.
pub fn fragment(blocks: &[Block]) -> String {
    let html: String = blocks.iter().map(block).collect();
    let html = html.replace("<figure>", r#"<figure style="margin:0">"#).replace("<small>", "<br><small>");
    let html = html
        .replace("<table>", r#"<table style="color:inherit;table-layout:auto">"#)
        .replace("<tr>", r#"<tr style="background:none">"#)
        .replace("<td>", r#"<td style="text-align:left">"#);
    format!(
        "<div class=\"tex2jax_ignore mathjax_ignore\" style=\"max-width:{SHEET_WIDTH}px;padding:8px 16px;\
         background:#fff;color:#1c1e21;font-family:system-ui,sans-serif\">{html}</div>"
    )
}

fn one_page(page: &OnePager) -> String {
    let part = |part: &PagePart| {
        let lines: String = part.lines.iter().map(|line| format!("<li>{}</li>\n", sentence(&line.text))).collect();
        format!("<h2>{}</h2>\n<ul>\n{lines}</ul>\n", part.title)
    };
    format!(
        r#"<h1>{}</h1>
<p class="note">{}</p>
<p class="decision {}">{}</p>
{}{}<footer>
{}<p class="signing"><span>Decision</span><span>Signed</span><span>Date</span></p>
</footer>
"#,
        markup(&page.title),
        markup(&page.subtitle),
        page.tone.class(),
        sentence(&page.decision.text),
        page.figure.as_ref().map(|own| figure(own, true)).unwrap_or_default(),
        page.parts.iter().map(part).collect::<String>(),
        page.footer.iter().map(|line| format!("<p class=\"note\">{}</p>\n", markup(line))).collect::<String>(),
    )
}

pub fn write(document: &Document) -> String {
    let blocks = |blocks: &[Block]| blocks.iter().map(block).collect::<String>();
    let sections: String = document
        .appendix
        .iter()
        .map(|section| format!("<section>\n<h2>{}</h2>\n{}</section>\n", section.title, blocks(&section.blocks)))
        .collect();
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}@media print {{ .page {{ zoom: {scale:.3}; }} }}
</style>
</head>
<body>
<main>
<section class="page">
{page}</section>
{sections}</main>
</body>
</html>
"#,
        title = markup(&document.page.title),
        style = include_str!("report.css"),
        scale = document.page.scale(),
        page = one_page(&document.page),
    )
}
