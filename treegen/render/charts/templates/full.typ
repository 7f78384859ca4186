// The whole tree as an outline. layout.py has already cut it into columns and pages.
#import "sheet.typ": *
#show: sheet

#let line-height = data.line_height * 1pt

// A narrow tile names its colour. Its letter is that of the word which the line hangs from.
#let colours(pattern) = box(as-drawn(pattern.clusters()).map(colour => tile(
  if colour == "B" { "·" } else { colour }, colour, width: 0.72em, height: 1em, baseline: 0.14em,
)).join(h(0.08em)))

#let outline-entry(entry, rule: false) = block(
  width: 100%,
  height: line-height,
  spacing: 0pt,
  stroke: if rule { (top: 0.3pt + luma(120)) },
  inset: (left: calc.max(entry.level - 1, 0) * data.indent * 1pt),
  align(horizon, {
    let certain = entry.words == (entry.guess,)
    if entry.level > 0 { colours(entry.rows.first().pattern) + h(0.4em) }
    let word = text(weight: if certain { "regular" } else { "bold" }, entry.guess)
    // Unboxed, a right-to-left word would change places with its count.
    if data.right_to_left { box(word) } else { word }
    if entry.level == 1 and not certain { h(1fr) + text(fill: faint, str(entry.words.len())) }
  }),
)

#let column((head, lines)) = {
  let running-head = head.map(outline-entry).join()
  block(fill: rgb("#dbe6f0"), outset: (x: 2pt, y: 1.5pt), below: line-height / 2, running-head)
  for entry in lines { outline-entry(entry, rule: entry.level == 1) }
}

#block(height: data.header_height * 1pt, spacing: 0pt, block(below: 8pt, chart-title) + instructions())
#set text(font: mono, size: data.type_size * 1pt)
#let page-of(columns) = block(spacing: 0pt, grid(
  columns: (1fr,) * data.columns_per_page,
  column-gutter: data.gutter * 1pt,
  ..columns.map(column),
))
#data.pages.map(page-of).join(pagebreak())
