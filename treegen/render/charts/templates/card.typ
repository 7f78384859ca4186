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

#let caption(words) = text(sized(9pt), fill: green, weight: "bold", tracking: 0.06em, upper(words))

#let opening = {
  let letters = data.opening.join().clusters().len() + data.opening.len()
  set text(size: calc.max(sized(9pt), calc.min(25pt, 225pt / letters)))
  let word(letters) = across(0.14em, ..as-drawn(letters.clusters()).map(letter => tile(letter, "blank")))
  across(0.6em, ..as-drawn(data.opening).map(word))
}

#let rule = block(below: 0.7em, caption("The whole rule, for " + data.mode + " mode")) + grid(
  columns: (auto, 1fr), column-gutter: 0.6em, row-gutter: 0.75em,
  ..data.instructions.enumerate(start: 1).map(((number, words)) => (
    text(fill: green, weight: "bold", str(number)), words,
  )).flatten(),
)

#let example = if data.example.len() > 0 {
  set text(size: sized(if data.example.len() > 5 { 9pt } else { 10pt }))
  block(spacing: 0pt, below: 0.6em, caption("An example"))
  grid(
    columns: 2, column-gutter: 0.7em, row-gutter: 0.16em, align: horizon,
    ..data.example.map(step => (tiles(step.row), emph(step.reason))).flatten(),
  )
}

#let key = {
  let parts = (emph(data.order), legend)
  if large { stack(spacing: 0.5em, ..parts) } else { grid(columns: (1fr, auto), align: horizon, ..parts) }
}

#block(height: data.header_height * 1pt, spacing: 0pt, {
  set block(spacing: 0pt)
  set par(leading: 0.5em)
  title(if large { 24pt } else { 28pt }, opening)
  v(9pt)
  line(length: 100%, stroke: 1.5pt + green)
  v(12pt)
  set text(size: sized(11.5pt))
  if large {
    stack(spacing: 16pt, rule, example)
  } else {
    grid(columns: (1fr, auto), column-gutter: 26pt, rule, example)
  }
  place(bottom, dy: -7pt, text(sized(9.5pt), key))
})

#let page-of(columns) = block(spacing: 0pt, text(data.type_size * 1pt, grid(
  columns: (data.column_width * 1pt,) * data.columns_per_page,
  column-gutter: 1fr,
  ..columns.map(column => column.head.map(entry.with(repeated: true)).join() + column.lines.map(entry).join()),
)))
#data.pages.map(page-of).join(pagebreak())

#v(1fr)
#block(width: 100%, spacing: 0pt, breakable: false, inset: (top: 6pt), stroke: (top: 1.5pt + green), {
  set text(size: sized(9.5pt))
  set par(leading: 0.45em)
  [#strong(data.checked) #data.promise]
})
