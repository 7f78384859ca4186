// Sets each letter once. As an archival PDF, which must be dated, this fails if a font lacks one.
#set document(date: datetime(year: 2000, month: 1, day: 1))
#set text(font: "DejaVu Sans Mono")
#json(bytes(sys.inputs.data)).join(" ")
