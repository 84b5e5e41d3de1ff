// What the sheets are built from. Every string in `data` is shown as it is.

#let data = json(bytes(sys.inputs.data))
#let (ink, faded, deep, shelf, sea) = ("ink", "faded", "deep", "shelf", "sea").map(
  name => rgb(data.colours.at(name)),
)
// A3 is A4 enlarged, so every length is written with these two.
#let zoom = if data.paper == "a3" { 297 / 210 } else { 1 }
#let mm(length) = length * zoom * 1mm
#let pt(length) = length * zoom * 1pt
#let paper = if data.paper == "letter" { (width: 8.5in, height: 11in) } else { (width: mm(210), height: mm(297)) }
#let margin = (x: mm(14), top: mm(12), bottom: mm(16))
#let drawings = data.pictures.map(bytes)
#let hairline = pt(0.4) + faded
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
      if measure(hyphenated, width: room.width).width < room.width - pt(0.1) { return hyphenated }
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
  let widest = calc.max(pt(1), ..title.split().map(width))
  let factor = calc.min(1, 0.98 * room.width / widest, calc.sqrt(2 * room.width / (width(title) + pt(1))))
  set par(leading: 0.4em)
  text(size: calc.max(pt(13), largest * factor), weight: "bold", prose(title))
})

#let double-rule = block(width: 100%, height: mm(1.1), above: mm(3), below: mm(4), stroke: (
  top: pt(1.4) + ink,
  bottom: pt(0.4) + ink,
))

#let caption(words) = text(size: pt(8), weight: "bold", tracking: 0.06em, fill: deep, upper(words))

#let blank(words) = words + h(mm(2)) + box(width: 1fr, stroke: (bottom: hairline))

#let audience(crews) = block(sticky: true, above: mm(3.5), below: mm(2), strong(prose(crews)))

#let section(words) = block(
  sticky: true,
  width: 100%,
  above: mm(6),
  below: mm(2.5),
  inset: (bottom: mm(1.5)),
  stroke: (bottom: pt(0.7) + ink),
  text(size: pt(13), weight: "bold", words),
)

// The top of a crew's sheet. One that serves several games has a line for the crew's name.
#let masthead-height = mm(25.1)
#let masthead(sheet, role, help, compass: false) = {
  let title = (role, sheet.name).filter(part => part != none).join(" · ")
  place(hide(heading(level: 2, outlined: false, bookmarked: true, title)))
  block(height: masthead-height, width: 100%, spacing: 0mm, inset: (right: if compass { mm(26) } else { 0mm }), {
    block(height: mm(11), below: 0mm, grid(
      columns: (auto, 1fr),
      column-gutter: mm(8),
      rows: mm(11),
      align: (left + bottom, right + bottom),
      text(size: pt(26), weight: "bold", role),
      if sheet.name == none {
        box(width: mm(55), text(fill: deep, blank(sheet.words.crew)))
      } else {
        fitted(mm(10), text(size: 1.7em, fill: deep, weight: "bold", sheet.name))
      },
    ))
    double-rule
    block(above: 0mm, fitted(mm(4), text(size: 0.95em, style: "italic", help)))
  })
  if compass { place(top + right, picture(sheet.compass, width: mm(22))) }
  v(0mm, weak: true)
}

// Boxes to mark with a pen; for a great many, a field to write the count in.
#let boxes(count, side, numbered: (), round: false, most: most-boxes, shaded: 0) = {
  let blank = box.with(
    height: side,
    fill: white,
    stroke: pt(0.4) + side / 50 + ink,
    radius: if round { side / 2 } else { side / 7 },
  )
  if count.value > most {
    let total = text(size: side / 3 + pt(3.5), weight: "bold", "\u{a0}/\u{a0}" + count.text)
    return box(grid(columns: 2, align: horizon, blank(width: 2.6 * side), total))
  }
  let numeral(number) = place(center + horizon, text(size: side / 2, fill: faded, str(number)))
  range(1, count.value + 1)
    .map(number => blank(width: side, fill: if number <= shaded { shelf } else { white }, if number in numbered { numeral(number) }))
    .join(h(side / 6, weak: true))
}

// A box is a point. Those that a boat starts with are shaded.
#let track-boxes(track, side, as-field: false) = {
  set par(leading: side / 6)
  let count = track.boxes
  boxes(count, side, numbered: range(1, count.value + 1), most: if as-field { 0 } else { count.value }, shaded: track.start)
}

#let named-rules(rules) = for (name, rule) in rules { prose(strong(name) + h(0.5em) + " " + rule) }

#let tick(words, count) = box(grid(
  columns: 2,
  column-gutter: mm(1.5),
  align: horizon,
  text(size: pt(8.5), words), boxes(count, mm(4), most: 10),
))

// Lines to write on, as many as there is room for.
#let ruled(title, squares: false) = layout(room => {
  let pitch = mm(7.5)
  let rows = calc.floor((room.height - mm(5)) / pitch)
  if rows < 1 { return }
  block(below: mm(2), caption(title))
  let across = if squares { calc.floor(room.width / pitch) } else { 1 }
  grid(
    columns: (1fr,) * across,
    rows: (pitch,) * rows,
    stroke: if squares { hairline } else { (bottom: hairline) },
    ..([],) * (across * rows),
  )
})

#let pairs(rows, width, gap: mm(2)) = grid(
  columns: (width, 1fr),
  column-gutter: mm(3),
  row-gutter: gap,
  ..rows.map(((label, value)) => (text(fill: deep, prose(label)), prose(value))).flatten(),
)

// Keeps `body` on one page if it is short enough for that to be sensible.
#let together(body, is-short: false) = layout(room => block(
  width: 100%,
  spacing: mm(3),
  breakable: not is-short and measure(block(width: room.width, body)).height > room.height / 2,
  body,
))

// What the crew draws before it may dive again.
#let drill(words, instruction) = block(breakable: false, width: 100%, above: mm(4), {
  section(words.drill)
  text(size: pt(9), prose(instruction))
  block(above: mm(2.5), picture(data.hull, width: 100%))
})
