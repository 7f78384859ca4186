// What a card and a full chart share. Everything from `data` is a string, so it is never markup.
#let data = json(bytes(sys.inputs.data))
#let mono = "DejaVu Sans Mono"
#let faint = luma(85)
#let large = data.large_type != none
#let sized(size) = if large { calc.max(size, data.large_type * 1pt) } else { size }

#let green = rgb(data.tile_looks.G.fill)

// Without colour, the tiles still differ: a dark square, a ring, and a pale square.
#let looks = data.tile_looks + (blank: (fill: "#ffffff", ink: "#000000", edge: "#000000"))
#let tile(letter, colour, width: 1.22em, height: 1.22em, baseline: 0pt) = {
  let (fill, ink, edge) = looks.at(colour)
  let weight = if colour == "B" { "regular" } else { "bold" }
  box(
    width: width, height: height, baseline: baseline, fill: rgb(fill),
    radius: if colour == "Y" { 50% } else { 0.12em },
    stroke: if edge != fill { rgb(edge) + if colour == "Y" { 0.5pt } else { 1.2pt } },
    align(center + horizon, text(font: mono, fill: rgb(ink), weight: weight, letter)),
  )
}
// Tiles, from the left.
#let as-drawn(tiles) = if data.right_to_left { tiles.rev() } else { tiles }
#let across(gap, ..parts) = grid(columns: parts.pos().len(), column-gutter: gap, align: horizon, ..parts)
#let tiles(row, ..size) = {
  let pairs = row.guess.codepoints().zip(row.pattern.codepoints())
  across(0.08em, ..as-drawn(pairs).map(pair => tile(..pair, ..size)))
}

// For a chart, which has many rows to a page.
#let narrow-tiles = tiles.with(width: 0.8em, height: 1.1em)

// It joins an indented line to the one above.
#let hook = box(width: 1em, height: 1.1em, place(dx: 0.3em, curve(
  stroke: 0.6pt + luma(70), curve.line((0em, 0.55em)), curve.line((0.52em, 0.55em)),
)))

#let sheet(body) = {
  let (width, height) = data.paper_size
  set document(title: data.title, date: none)
  set text(font: "Libertinus Serif", size: sized(9pt), lang: data.language)
  set page(
    width: width * 1pt,
    height: height * 1pt,
    margin: data.margin * 1pt,
    footer-descent: 4pt,
    footer: context if counter(page).final().first() > 1 {
      set text(font: "Libertinus Serif", size: sized(8pt), fill: faint)
      let letters = data.title.clusters()
      let name = if letters.len() > 50 { letters.slice(0, 49).join() + "…" } else { data.title }
      [#name #h(1fr) #counter(page).display("1 / 1", both: true)]
    },
  )
  body
}

#let legend = across(0.9em, ..("B", "Y", "G").map(colour => across(0.3em, tile("", colour), data.colour_names.at(colour))))

// The title, with something at its right. One too long for a line gets smaller type, on two.
#let title(size, beside) = grid(
  columns: (1fr, auto), column-gutter: 12pt, align: horizon,
  layout(room => {
    set par(leading: 0.25em)
    let at(size) = text(size, weight: "bold", data.title)
    let share = 0.99 * room.width / measure(at(size)).width
    at(sized(size * if share > 0.6 { calc.min(1, share) } else { calc.min(0.55, 1.7 * share) }))
  }),
  beside,
)

#let caption(words, size: 9pt) = block(below: 0.7em, sticky: true, text(
  sized(size), font: "Libertinus Serif", fill: green, weight: "bold", tracking: 0.06em, upper(words),
))

#let rule = grid(
  columns: (auto, 1fr), column-gutter: 0.6em, row-gutter: 0.6em,
  ..data.instructions.enumerate(start: 1).map(((number, words)) => (
    text(fill: green, weight: "bold", str(number)), words,
  )).flatten(),
)

#let example(size) = if data.example.len() > 0 {
  set text(size: sized(size))
  caption(data.labels.example, size: calc.min(size, 9pt))
  grid(
    columns: 2, column-gutter: 0.7em, row-gutter: 0.16em, align: horizon,
    ..data.example.map(step => (tiles(step.row), emph(step.reason))).flatten(),
  )
}

// The top of a sheet: its title, and its rule with an example, in type of this size.
#let head(beside, size) = {
  set block(spacing: 0pt)
  set par(leading: 0.45em)
  set text(size: sized(size))
  title(if large { 24pt } else { 3.4 * size - 11pt }, beside)
  v(0.7em)
  line(length: 100%, stroke: 1.5pt + green)
  v(0.9em)
  if data.notice != "" { block(below: 1.1em, strong(data.notice)) }
  let parts = (caption(data.rule_heading, size: calc.min(size, 9pt)) + rule, example(0.87 * size + 0.1pt))
  if large { stack(spacing: 16pt, ..parts) } else { grid(columns: (1fr, auto), column-gutter: 2em, ..parts) }
}
