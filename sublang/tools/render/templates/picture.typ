#set page(width: auto, height: auto, margin: 0pt)
#set text(font: "Libertinus Serif")
#image(bytes(json(bytes(sys.inputs.data)).svg), format: "svg")
