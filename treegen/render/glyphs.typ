// Sets each letter once. As an archival PDF, which must be dated, this fails if the fonts lack one.
// With no fallback: typst's font for mathematics has stray letters, which it cannot join or colour.
#set document(date: datetime(year: 2000, month: 1, day: 1))
#set text(font: ("DejaVu Sans Mono", "Libertinus Serif"), fallback: false)
#json(bytes(sys.inputs.data)).join(" ")
