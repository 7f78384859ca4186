// The whole tree as an outline. layout.py has already cut it into columns and pages.
#import "sheet.typ": *
#show: sheet

#let line-height = data.line_height * 1pt

#let outline-entry(entry, rule: false) = block(
  width: 100%,
  height: line-height,
  spacing: 0pt,
  stroke: if rule { (top: 0.3pt + luma(120)) },
  inset: (left: calc.max(entry.level - 1, 0) * data.indent * 1pt),
  align(horizon, {
    let certain = entry.answers == (entry.guess,)
    let word = text(weight: if certain { "regular" } else { "bold" }, entry.guess)
    let count = if entry.level == 1 and not certain { text(fill: faint, str(entry.left)) }
    across(0.4em, ..entry.rows.slice(-calc.min(1, entry.level)).map(narrow-tiles), word, count)
  }),
)

#let column((head, lines)) = {
  let running-head = head.map(outline-entry).join()
  block(fill: rgb("#dbe6f0"), outset: (x: 2pt, y: 1.5pt), below: line-height / 2, running-head)
  for entry in lines { outline-entry(entry, rule: entry.level == 1) }
}

#block(height: data.header_height * 1pt, spacing: 0pt, {
  head(legend, 11pt)
  place(bottom, dy: -10pt, par(leading: 0.45em, text(sized(9pt), fill: faint, (data.key, data.facts, data.figures).join(" "))))
})
#set text(font: mono, size: data.type_size * 1pt)
#let page-of(columns) = block(spacing: 0pt, grid(
  columns: (1fr,) * data.columns_per_page,
  column-gutter: data.gutter * 1pt,
  ..columns.map(column),
))
#data.pages.map(page-of).join(pagebreak())
