// What the charts and the card share. Everything from `data` is a string, so it is never markup.
#let data = json(bytes(sys.inputs.data))
#let mono = "DejaVu Sans Mono"
#let faint = luma(85)
#let large = data.large_type != none
#let sized(size) = if large { calc.max(size, data.large_type * 1pt) } else { size }

// Tiles differ in letter and in lightness, so they need no colour to be read.
#let tile-looks = (
  G: (rgb("#1e6b34"), white, "G"),
  Y: (rgb("#f5cd47"), black, "Y"),
  B: (luma(222), luma(100), "·"),
)
#let tile(colour) = {
  let (fill, ink, letter) = tile-looks.at(colour)
  let face = align(center + horizon, text(font: mono, fill: ink, weight: "bold", letter))
  box(width: 0.72em, height: 1em, fill: fill, baseline: 0.14em, face)
}
// Tiles, from the left.
#let as-drawn(tiles) = if data.right_to_left { tiles.rev() } else { tiles }
#let tiles(pattern) = box(as-drawn(pattern.clusters()).map(tile).join(h(0.08em)))

#let sheet(body) = {
  let (width, height) = data.paper
  set document(title: data.title, date: none)
  set text(font: "Libertinus Serif", size: sized(9pt))
  set page(
    width: width * 1pt,
    height: height * 1pt,
    margin: data.margin * 1pt,
    footer-descent: 4pt,
    footer: context if counter(page).final().first() > 1 {
      set text(font: "Libertinus Serif", size: sized(8pt), fill: faint)
      [#data.title #h(1fr) #counter(page).display("1 / 1", both: true)]
    },
  )
  body
}

#let legend = data.legend.pairs().map(((colour, name)) => [#tile(colour) #name]).join(h(0.9em))

#let title = [#text(if large { 18pt } else { 15pt }, weight: "bold", data.title) #h(1fr) #legend]

#let instructions() = {
  set par(leading: 0.45em, spacing: 0.7em)
  enum(spacing: 0.5em, ..data.instructions)
  text(sized(8pt), fill: faint, data.facts + " Lines run in tile order: grey, then yellow, then green.")
}
