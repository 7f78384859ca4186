// A card, or a pocket chart: a card whose lines list their answers, with an index to them.
#import "sheet.typ": *
#show: sheet

#let (page-width, page-height) = data.paper_size.map(side => (side - 2 * data.margin) * 1pt)
#let is-chart = data.index.len() > 0
#let most(numbers) = calc.max(0, ..numbers)
#let printed-rows(line) = if line.level > 0 { line.rows.slice(-1) } else { line.rows }

// Widths are in ems. `tight` is for a chart or a wallet, which have many rows in little room.
#let word-length = data.opening.first().clusters().len()
#let word-width = word-length * 0.61
#let row-width(tight) = word-length * if tight { 0.88 } else { 1.3 } + 0.35
#let mark-width = most(data.lines.map(line => line.mark.clusters().len() * 0.61 + if line.mark != "" { 0.3 } else { 0 }))
#let rows-across = calc.max(1, calc.floor(if large { 20 } else { 30 } / word-length))
#let key-width(tight) = word-width + 0.1 + most(data.lines.map(line => (
  line.level + calc.min(line.level, 0.43) + calc.min(rows-across, printed-rows(line).len()) * row-width(tight)
)))

// Tiles are slow to set, and a line is as tall without them.
#let height-of(body, width) = measure({ show <rows>: none; body }, width: width).height

// The word follows its tiles closely, so that it is never taken for the next column's.
#let entry(line, tight) = {
  let (draw, height) = if tight { (narrow-tiles, 1.1em) } else { (tiles, 1.22em) }
  let level(body) = block(height: height, align(horizon, body))
  let parts = printed-rows(line).map(draw).chunks(rows-across)
  parts.last().push(strong(line.guess))
  if line.level > 0 { parts.first().insert(0, hook) }
  block(
    width: 100%, spacing: 0pt, inset: (y: if tight { 0.11em } else { 0.17em }),
    breakable: line.choices.len() > 30, stroke: if line.level == 0 { (top: 0.3pt + luma(185)) },
    grid(
      columns: (mark-width * 1em, key-width(tight) * 1em, 1fr),
      if line.mark != "" { level(text(fill: if is-chart { faint } else { black }, line.mark)) },
      pad(left: calc.max(0, line.level - 1) * 1em, stack(..parts.map(part => level[#across(0.43em, ..part)<rows>]))),
      if is-chart { pad(left: 0.5em, y: 0.17em, line.choices.map(array.first).join(" ")) },
    ),
  )
}

// A line stays with those under it. If they are too many, each column repeats a short line.
#let family(lines, tight) = {
  let (first, ..rest) = lines
  if lines.len() + lines.map(line => line.choices.len()).sum() / 4 <= 16 {
    return block(breakable: false, spacing: 0pt, lines.map(line => entry(line, tight)).join())
  }
  let starts = range(rest.len()).filter(i => rest.at(i).level == first.level + 1)
  let below = starts.zip((..starts, rest.len()).slice(1)).map(((from, to)) => family(rest.slice(from, to), tight))
  if first.choices.len() >= 8 { return entry(first, tight) + below.join() }
  let copies = counter(repr(first.rows) + repr(tight))
  let head = {
    copies.step()
    context if copies.get().first() > 1 { block(inset: (y: 0.2em), emph(data.labels.continued)) }
    entry(first, tight)
  }
  block(spacing: 0pt, grid(columns: 1fr, grid.header(head), ..below))
}

#let heading-of(name) = block(sticky: true, spacing: 0pt, inset: (top: 0.55em, bottom: 0.35em), text(
  1.1em, font: "Libertinus Serif", weight: "bold", name,
))

#let families(tight) = data.sections.map(part => part.families.enumerate().map(((i, lines)) => {
  if i == 0 and part.heading != "" { heading-of(part.heading) }
  family(lines, tight)
})).flatten()

// As many columns as fit: of even length on a single sheet, or else flowing from page to page.
#let in-columns(items, ems, width, even, gutter: 1.4) = if items.len() > 0 {
  context {
    let gap = gutter * text.size
    let count = calc.max(1, calc.floor((width + gap) / (ems * text.size + gap)))
    if count == 1 { return items.join() }
    if not even { return columns(count, gutter: gap, items.join()) }
    let heights = items.map(item => height-of(item, (width + gap) / count - gap))
    let (parts, above, whole) = (([],) * count, 0pt, heights.sum())
    for (item, height) in items.zip(heights) {
      parts.at(calc.floor((above + height / 2) / whole * count)) += item
      above += height
    }
    grid(columns: (1fr,) * count, column-gutter: gap, ..parts)
  }
}

#let opening(size) = {
  let letters = data.opening.join().clusters().len() + data.opening.len()
  set text(size: calc.max(sized(9pt), calc.min(size, 225pt / letters)))
  let word(letters) = across(0.14em, ..as-drawn(letters.clusters()).map(letter => tile(letter, "blank")))
  across(0.6em, ..as-drawn(data.opening).map(word))
}

#let card(size, even) = {
  let prose = sized(calc.min(12pt, if is-chart { size + 1pt } else { size + 1.5pt }))
  set block(spacing: 0pt)
  set par(leading: 0.4em)
  set text(size: sized(calc.max(0.85 * prose, calc.min(size, 9pt))))
  head(opening(2.2 * size), prose)
  // Flowing columns fill their last page, so the figures would be alone on another.
  let figures = [#strong(data.figures) #data.facts]
  if not even { block(above: 0.8em, figures) }
  let key = (emph(data.key), legend)
  block(above: 0.8em, below: 0.5em, if large { stack(spacing: 0.5em, ..key) } else { grid(columns: (1fr, auto), align: horizon, ..key) })
  {
    set text(font: mono, size: size)
    let ems = mark-width + key-width(is-chart) + if is-chart { 3 * (word-width + 0.61) } else { 0 }
    in-columns(families(is-chart), ems, page-width, even, gutter: if is-chart { 1 } else { 1.8 })
    for (name, words) in data.word_lists {
      block(above: 1.3em, below: 0.6em, caption(name) + par(leading: 0.8em, text(spacing: 200%, words.map(word => box(text(spacing: 100%, word))).join(" "))))
    }
    if is-chart {
      heading-of([#data.labels.index #h(1em) #text(weight: "regular", data.index_help)])
      let items = data.index.map(((word, number)) => block(inset: (y: 0.16em), breakable: false, [#word #text(fill: faint, number)]))
      in-columns(items, word-width + mark-width + 0.4, page-width, even, gutter: 0.9)
    }
  }
  if even { block(width: 100%, above: 0.8em, inset: (top: 0.6em), stroke: (top: 1.5pt + green), figures) }
}

// A copy to cut out. Folded down the middle, it is the size of a bank card.
#let (wallet-width, wallet-height, wallet-edge) = (306pt, 243pt, 7pt)
#let wallet-inside(size) = {
  set block(spacing: 0pt)
  set par(leading: 0.35em)
  set text(size: size * 1.05)
  block(below: 0.6em, strong(data.title + ". " + data.notice))
  rule
  v(0.5em)
  set text(font: mono, size: size)
  in-columns(families(true), mark-width + key-width(true), wallet-width - 2 * wallet-edge, true, gutter: 1.2)
}
#let wallet() = {
  let room = wallet-width - 2 * wallet-edge
  let fits(size) = (
    (mark-width + key-width(true)) * size <= room
      and height-of(wallet-inside(size), room) <= wallet-height - 2 * wallet-edge
  )
  let size = (14pt, 12pt, 10pt, 9pt, 8pt, 7.5pt, 7pt, 6.5pt, 6pt).find(fits)
  if size != none {
    block(above: 14pt, breakable: false, grid(
      columns: (auto, 1fr), column-gutter: 12pt, align: (top, horizon),
      block(
        width: wallet-width, height: wallet-height, inset: wallet-edge, radius: 8pt,
        stroke: (thickness: 0.6pt, dash: "dashed"), wallet-inside(size),
      ),
      text(10pt, emph(data.labels.cut_out)),
    ))
  }
}

// The largest type that fits on one sheet.
#context {
  let cut-out = if data.is_small and not large { wallet() }
  let whole(size) = card(size, true) + cut-out
  let sizes = if large { (14,) } else if is-chart { (11, 10, 9, 8, 7.5, 7) } else { (16, 14, 12, 11, 10, 9.5, 9) }
  if cut-out != none { sizes += (8.5, 8) }
  let widest = mark-width + key-width(is-chart) + if is-chart { word-width + 1 } else { 0 }
  let fits(size) = widest * size <= page-width and height-of(whole(size), page-width) < page-height
  let size = if data.lines.len() < 250 { sizes.map(size => size * 1pt).find(fits) }
  if size == none { card(sizes.last() * 1pt, false) + cut-out } else { whole(size) }
}
