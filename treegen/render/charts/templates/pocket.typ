// The opening, its exceptions, the positions that need a chosen word, and an index to them.
#import "sheet.typ": *
#show: sheet

#let (page-width, page-height) = data.paper_size.map(side => (side - 2 * data.margin) * 1pt)
#let word-length = data.opening.first().clusters().len()
// These are in ems.
#let (word-width, pattern-width) = (word-length * 0.61, word-length * 0.88 + 0.38)
#let widest-key = if large { 20 } else { 30 }
#let patterns-across = calc.max(1, calc.min(data.opening.len(), calc.floor(widest-key / word-length)))
#let numbered = data.sections.map(part => part.families.len()).sum(default: 0)
#let number-width = 0.61 * str(numbered).len() + 0.1
#let key-width = number-width + patterns-across * pattern-width + word-width + 1.1

#let section(name, help: none) = block(
  width: 100%, above: 8pt, below: 3pt, inset: (bottom: 2.5pt), stroke: (bottom: 0.6pt), sticky: true,
  text(font: "Libertinus Serif", text(sized(10pt), weight: "bold", name) + h(1em) + text(sized(8.5pt), help)),
)

#let entry-line(number, colours, guess, words, rule: true) = block(
  width: 100%, breakable: false, spacing: 0pt, inset: (y: 0.12em),
  stroke: if rule { (top: 0.3pt + luma(190)) },
  grid(
    columns: (number-width * 1em, (patterns-across * pattern-width + 0.01) * 1em, word-width * 1em, 1fr),
    column-gutter: 0.3em, inset: (x, _) => if x != 1 { (y: 0.17em) } else { 0pt },
    align(right, text(fill: faint, number)), colours, guess, pad(left: 0.5em, words),
  ),
)

#let headings = {
  let labels = ("", "Your rows", "Play", "Then choose from")
  let styled = labels.map(text.with(font: "Libertinus Serif", style: "italic"))
  block(sticky: true, spacing: 0pt, entry-line(..styled, rule: false))
}

#let rows-of(line) = {
  if line.level > 0 { h((line.level - 1) * 1em) + hook }
  line.rows.map(row => box(width: pattern-width * 1em, narrow-tiles(row))).join()
}

// A very long line goes on in further blocks, since one taller than a page would be clipped.
#let line-blocks(number, line) = {
  let chunks = if line.words == () { ((),) } else { line.words.chunks(if large { 30 } else { 60 }) }
  let number = if line.level == 0 { str(number) } else { "" }
  let guess = text(weight: "bold", line.guess)
  chunks.map(words => entry-line(number, rows-of(line), guess, words.join(" "), rule: line.level == 0))
}

// A line stays with those indented under it, unless they are many.
#let family-blocks((number, lines)) = {
  let blocks = lines.map(line-blocks.with(number)).flatten()
  let is-short = blocks.len() <= 8 and lines.map(line => line.words.len()).sum() <= 60
  if is-short { block(breakable: false, spacing: 0pt, blocks.join()) } else { blocks }
}

#let index-block((word, number)) = block(
  breakable: false, spacing: 0pt, inset: (y: 0.17em),
  [#word #text(fill: faint, str(number))],
)

// Columns of even length on a single sheet; otherwise, columns that flow from page to page.
#let in-columns(items, ems, size, even, head: none) = if items.len() > 0 {
  let count = calc.max(1, calc.floor((page-width + 8pt) / (ems * size + 8pt)))
  if count == 1 {
    head + items.join()
  } else if even {
    let parts = items.chunks(calc.ceil(items.len() / count)).map(part => head + part.join())
    block(spacing: 0pt, grid(columns: (1fr,) * count, column-gutter: 8pt, ..parts))
  } else {
    block(spacing: 0pt, sticky: true, grid(columns: (1fr,) * count, column-gutter: 8pt, ..(head,) * count))
    block(spacing: 0pt, columns(count, gutter: 8pt, items.join()))
  }
}

#let chart(size, even) = {
  title(if large { 18pt } else { 15pt }, legend)
  let opening = text(font: mono, size: 20pt, weight: "bold", data.opening.join(" "))
  block(width: 100%, above: 8pt, below: 8pt, align(center, opening))
  set par(leading: 0.45em)
  rule
  block(above: 0.8em, text(sized(8pt), fill: faint, data.facts))
  set text(font: mono, size: size)
  set par(leading: 0.4em)
  let entry-width = key-width + 3 * (word-width + 0.61)
  for part in data.sections {
    section(part.heading)
    let blocks = part.families.map(family-blocks).flatten()
    let is-few = part.families.len() < 4
    let ems = if is-few { page-width / size } else { entry-width }
    in-columns(blocks, ems, size, even or (blocks.len() < 20 and not large), head: headings)
  }
  if numbered > 0 {
    section("Index", help: data.index_help)
    in-columns(data.index.map(index-block), word-width + 0.61 + number-width, size, even)
  }
}

// The largest type that fits on one sheet.
#context {
  let fits(size) = measure(chart(size, true), width: page-width).height < page-height
  let sizes = if large { (sized(0pt),) } else { (11pt, 10pt, 9pt, 8pt, 7.5pt, 7pt) }
  let size = if numbered < 200 { sizes.find(fits) }
  if size == none { chart(sizes.last(), false) } else { chart(size, true) }
}
