// What the sheets are built from. Every string in `data` is shown as it is.

#let data = json(bytes(sys.inputs.data))
#let (ink, faded, deep, shelf, sea) = ("ink", "faded", "deep", "shelf", "sea").map(
  name => rgb(data.colours.at(name)),
)
#let drawings = data.pictures.map(bytes)
#let hairline = 0.4pt + faded
#let most-boxes = 40

#let picture(which, ..size) = image(drawings.at(which.index), format: "svg", ..size)
#let sign(which, size) = box(picture(which, width: size), baseline: 25%)

// Keeps text inside its column: a word too long for it is hyphenated, or else split anywhere.
// Short words are taken to fit, since measuring is what takes time.
#let long-word = (narrow: regex("[^ \n]{6,}"), usual: regex("[^ \n]{16,}"))
#let prose(body, column: "usual") = {
  let long = long-word.at(column)
  if type(body) == str and not body.contains(long) { return block(body) }
  layout(room => {
    show long: word => context {
      if measure(word).width <= room.width { return word }
      let hyphenated = text(hyphenate: true, word)
      if measure(hyphenated, width: room.width).width < room.width - 0.1pt { return hyphenated }
      word.text.clusters().map(box).join()
    }
    body
  })
}

// Makes text smaller until it is no taller than `height`.
#let fitted(height, body) = layout(room => {
  let sized(factor) = block(width: room.width, text(size: factor * 1em, prose(body)))
  let factor = 1
  while factor > 0.05 {
    let excess = measure(sized(factor)).height / height
    if excess <= 1 { break }
    factor *= calc.min(0.92, 1 / calc.sqrt(excess))
  }
  sized(factor)
})

// A title as large as its length and its longest word allow.
#let headline(title, largest) = layout(room => {
  let width(words) = measure(text(size: largest, weight: "bold", words)).width
  let widest = calc.max(1pt, ..title.split().map(width))
  let factor = calc.min(1, 0.98 * room.width / widest, calc.sqrt(2 * room.width / (width(title) + 1pt)))
  set par(leading: 0.4em)
  text(size: calc.max(13pt, largest * factor), weight: "bold", prose(title))
})

#let double-rule = block(width: 100%, height: 1.1mm, above: 3mm, below: 4mm, stroke: (
  top: 1.4pt + ink,
  bottom: 0.4pt + ink,
))

#let caption(words) = text(size: 8pt, weight: "bold", tracking: 0.06em, fill: deep, upper(words))

#let section(words) = block(
  sticky: true,
  width: 100%,
  above: 6mm,
  below: 2.5mm,
  inset: (bottom: 1.5mm),
  stroke: (bottom: 0.7pt + ink),
  text(size: 13pt, weight: "bold", words),
)

// The top of a crew's sheet; always of one height, so that maps below it get one scale.
#let masthead(game, crew, role, help) = {
  place(hide(heading(level: 2, outlined: false, bookmarked: true, role + " · " + crew.name)))
  block(height: 11mm, below: 0mm, grid(
    columns: (auto, 1fr),
    column-gutter: 8mm,
    rows: 11mm,
    align: (left + bottom, right + bottom),
    text(size: 26pt, weight: "bold", role),
    fitted(10mm, text(size: 1.7em, fill: deep, weight: "bold", crew.name)),
  ))
  double-rule
  block(height: 3mm, above: 0mm, below: 3mm, text(size: 9.5pt, style: "italic", help))
}

// Boxes to mark with a pen; for a great many, a field to write the count in.
#let boxes(count, side, numbered: (), round: false, most: most-boxes) = {
  let blank = box.with(
    height: side,
    fill: white,
    stroke: 0.4pt + side / 50 + ink,
    radius: if round { side / 2 } else { side / 7 },
  )
  if count.value > most {
    let total = text(size: side / 3 + 3.5pt, weight: "bold", "\u{a0}/\u{a0}" + count.text)
    return box(grid(columns: 2, align: horizon, blank(width: 2.6 * side), total))
  }
  let numeral(number) = place(center + horizon, text(size: side / 2, fill: faded, str(number)))
  range(1, count.value + 1)
    .map(number => blank(width: side, if number in numbered { numeral(number) }))
    .join(h(side / 6, weak: true))
}

#let tick(words, count) = box(grid(
  columns: 2,
  column-gutter: 1.5mm,
  align: horizon,
  text(size: 8.5pt, words), boxes(count, 4mm, most: 10),
))

#let blank(words) = words + h(2mm) + box(width: 1fr, stroke: (bottom: hairline))

// Lines to write on, as many as there is room for.
#let ruled(title, squares: false) = layout(room => {
  let pitch = 7.5mm
  let rows = calc.floor((room.height - 5mm) / pitch)
  if rows < 1 { return }
  block(below: 2mm, caption(title))
  let across = if squares { calc.floor(room.width / pitch) } else { 1 }
  grid(
    columns: (1fr,) * across,
    rows: (pitch,) * rows,
    stroke: if squares { hairline } else { (bottom: hairline) },
    ..([],) * (across * rows),
  )
})

#let pairs(rows, width, gap: 2mm) = grid(
  columns: (width, 1fr),
  column-gutter: 3mm,
  row-gutter: gap,
  ..rows.map(((label, value)) => (text(fill: deep, prose(label)), prose(value))).flatten(),
)

// Keeps `body` on one page if it is short enough for that to be sensible.
#let together(body, is-short: false) = layout(room => block(
  width: 100%,
  spacing: 3mm,
  breakable: not is-short and measure(block(width: room.width, body)).height > room.height / 2,
  body,
))
