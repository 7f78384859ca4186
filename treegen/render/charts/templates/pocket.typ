// The opening, its exceptions, the buckets that need a chosen word, and an index to them.
#import "sheet.typ": *
#show: sheet

#let (page-width, page-height) = data.paper.map(side => (side - 2 * data.margin) * 1pt)
#let word-length = data.opening.first().clusters().len()
// These are in ems.
#let (word-width, pattern-width) = (word-length * 0.61, word-length * 0.8 + 0.55)
#let widest-key = if large { 20 } else { 30 }
#let patterns-across = calc.max(1, calc.min(data.opening.len(), calc.floor(widest-key / word-length)))
#let key-width = 1.9 + patterns-across * pattern-width + word-width + 1.1

#let section(name) = block(
  width: 100%, above: 9pt, below: 3pt, inset: (bottom: 2.5pt), stroke: (bottom: 0.6pt), sticky: true,
  text(font: "Libertinus Serif", size: sized(10pt), weight: "bold", name),
)

#let entry-line(number, colours, guess, words) = block(
  width: 100%, breakable: false, spacing: 0pt, inset: (y: 0.27em), stroke: (bottom: 0.3pt + luma(190)),
  grid(
    columns: (1.9em, (patterns-across * pattern-width + 0.01) * 1em, word-width * 1em, 1fr),
    column-gutter: 0.4em,
    align(right, text(fill: faint, number)), colours, guess, pad(left: 0.5em, words),
  ),
)

#let headings = {
  let labels = ("", "Your colours, row by row", "Play", "Then choose from")
  block(sticky: true, spacing: 0pt, entry-line(..labels.map(text.with(font: "Libertinus Serif", style: "italic"))))
}

// A very long entry goes on in further blocks, since one taller than a page would be clipped.
#let entry-blocks(number, entry) = entry.words.chunks(if large { 30 } else { 60 }).map(words => entry-line(
  number,
  entry.patterns.map(pattern => box(width: pattern-width * 1em, tiles(pattern))).join(),
  text(weight: "bold", entry.guess),
  words.join(" "),
))

#let index-block((word, number)) = block(
  breakable: false, spacing: 0pt, inset: (y: 0.22em),
  [#word #text(fill: faint, str(number))],
)

// Columns of even length on a single sheet; otherwise, columns that flow from page to page.
#let in-columns(items, ems, size, even, head: none) = if items.len() > 0 {
  let count = calc.max(1, calc.floor((page-width + 8pt) / (ems * size + 8pt)))
  if even {
    let parts = items.chunks(calc.ceil(items.len() / count)).map(part => head + part.join())
    block(spacing: 0pt, grid(columns: (1fr,) * count, column-gutter: 8pt, ..parts))
  } else {
    block(spacing: 0pt, sticky: true, grid(columns: (1fr,) * count, column-gutter: 8pt, ..(head,) * count))
    block(spacing: 0pt, columns(count, gutter: 8pt, items.join()))
  }
}

#let chart(size, even) = {
  title
  let opening = text(font: mono, size: 24pt, weight: "bold", data.opening.join(" "))
  block(width: 100%, above: 9pt, below: 9pt, align(center, opening))
  instructions()
  set text(font: mono, size: size)
  set par(leading: 0.4em)
  let entry-width = key-width + 3 * (word-width + 0.61)
  if data.exceptions.len() > 0 {
    section[Exceptions: after these colours, play the bold word instead]
    let blocks = data.exceptions.map(entry => entry-blocks("", entry)).flatten()
    let ems = if blocks.len() < 4 { page-width / size } else { entry-width }
    in-columns(blocks, ems, size, even or (blocks.len() < 20 and not large), head: headings)
  }
  if data.entries.len() > 0 {
    section[Entries]
    let blocks = data.entries.enumerate(start: 1).map(((n, entry)) => entry-blocks(str(n), entry))
    in-columns(blocks.flatten(), entry-width, size, even, head: headings)
    section[Index]
    let digits = str(data.entries.len()).len()
    in-columns(data.index.map(index-block), word-width + 0.61 * (digits + 1), size, even)
  }
}

// The largest type that fits on one sheet.
#context {
  let fits(size) = measure(chart(size, true), width: page-width).height < page-height
  let sizes = if large { (sized(0pt),) } else { (11pt, 10pt, 9pt, 8pt, 7.5pt, 7pt) }
  let size = if data.entries.len() < 200 { sizes.find(fits) }
  if size == none { chart(sizes.last(), false) } else { chart(size, true) }
}
