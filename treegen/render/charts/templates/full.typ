// The whole tree as an outline. booklet.py has already cut it into columns and pages.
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
    if entry.level > 0 { tiles(entry.pattern) + h(0.4em) }
    let word = text(weight: if entry.certain { "regular" } else { "bold" }, entry.guess)
    // Unboxed, a right-to-left word would change places with its count.
    if data.right_to_left { box(word) } else { word }
    if entry.level == 1 and not entry.certain { h(1fr) + text(fill: faint, str(entry.count)) }
  }),
)

#let column((head, entries)) = {
  let running-head = head.map(outline-entry).join()
  block(fill: rgb("#dbe6f0"), outset: (x: 2pt, y: 1.5pt), below: line-height / 2, running-head)
  for entry in entries { outline-entry(entry, rule: entry.level == 1) }
}

#block(height: data.header_height * 1pt, spacing: 0pt, title + parbreak() + instructions())
#set text(font: mono, size: data.type_size * 1pt)
#let page-of(columns) = block(spacing: 0pt, grid(
  columns: (1fr,) * data.columns_per_page,
  column-gutter: data.gutter * 1pt,
  ..columns.map(column),
))
#data.pages.map(page-of).join(pagebreak())
