// One SVG on a page of its own size.
#let data = json(bytes(sys.inputs.data))
#set document(date: none)
#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt)
#set text(font: "DejaVu Sans Mono", lang: data.language)
#image(bytes(data.svg), format: "svg", width: 100%, height: 100%)
