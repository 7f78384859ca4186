// The card. layout.py has already cut its lines into columns and pages.
#import "sheet.typ": *
#show: sheet

#let entry(line, repeated: false) = block(
  width: 100%, height: data.line_height * 1pt, spacing: 0pt,
  stroke: if line.level == 0 { (top: 0.3pt + luma(185)) },
  grid(
    columns: (auto, auto, 1fr), rows: 100%, align: horizon,
    if line.level > 0 { pad(left: (line.level - 1) * 1em, hook) },
    across(0.7em, ..line.rows.map(tiles)),
    align(right, if repeated { emph[cont.] } else { text(font: mono, weight: "bold", line.guess) }),
  ),
)

#let opening = {
  let letters = data.opening.join().clusters().len() + data.opening.len()
  set text(size: calc.max(sized(9pt), calc.min(25pt, 225pt / letters)))
  let word(letters) = across(0.14em, ..as-drawn(letters.clusters()).map(letter => tile(letter, "blank")))
  across(0.6em, ..as-drawn(data.opening).map(word))
}

#let key = {
  let parts = (emph(data.order), legend)
  if large { stack(spacing: 0.5em, ..parts) } else { grid(columns: (1fr, auto), align: horizon, ..parts) }
}

#block(height: data.header_height * 1pt, spacing: 0pt, {
  head(opening, "The whole rule, for " + data.mode + " mode", 11.5pt)
  place(bottom, dy: -7pt, text(sized(9.5pt), key))
})

#let page-of(columns) = block(spacing: 0pt, text(data.type_size * 1pt, grid(
  columns: (data.column_width * 1pt,) * data.columns_per_page,
  column-gutter: 1fr,
  ..columns.map(column => column.head.map(entry.with(repeated: true)).join() + column.lines.map(entry).join()),
)))
#data.pages.map(page-of).join(pagebreak())

#if data.word_list.len() > 0 {
  block(above: 14pt, sticky: true, caption("The list"))
  let size = sized(if data.word_list.len() > 60 { 11pt } else { 16pt })
  par(leading: 0.8em, text(size, font: mono, spacing: 200%, data.word_list.join(" ")))
}

#v(1fr)
#if data.losses != "" {
  block(above: 6pt, below: 6pt, par(leading: 0.45em, text(sized(9.5pt), data.losses)))
}
#block(width: 100%, spacing: 0pt, breakable: false, inset: (top: 6pt), stroke: (top: 1.5pt + green), {
  set text(size: sized(9.5pt))
  set par(leading: 0.45em)
  [#strong(data.checked) #data.promise]
})
