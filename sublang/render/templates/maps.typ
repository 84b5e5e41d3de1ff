// The Captain's and the Radio Operator's maps.

#import "parts.typ": *

#let largest-cell = 17mm
#let upright = (width: 182mm, height: 185mm) // What both papers leave for the chart.
#let tall = (width: 120mm, height: 224mm) // With the notes beside it.
#let sideways = (width: 251mm, height: 116mm)

// One size of cell for a whole game, so that a tracing fits every sheet.
#let cell-size(chart, room) = calc.min(
  largest-cell,
  room.width / chart.width,
  room.height / chart.height,
)

#let legend(game, letters) = {
  set par(leading: 0.35em)
  let entries = (
    game.markers.map(marker => (sign(marker.sign, 1.8em), marker.name))
      + letters.map(((letter, name)) => (strong(letter), name))
  )
  if entries == () { return }
  let labelled = entries.map(((mark, name)) => mark + "\u{a0}" + name)
  block(below: 1.1em, labelled.join(h(1.4em, weak: true) + " "))
}

#let map-sheet(game, crew, role, help, notes, lines) = {
  let chart = game.chart
  let room = (upright, tall, sideways).sorted(key: room => -cell-size(chart, room)).first()
  let (cell, flipped) = (cell-size(chart, room), room == sideways)
  let drawn = picture(chart, width: chart.width * cell)
  let notes-then-lines(columns) = layout(room => {
    let written = text(size: 9.5pt, fitted(room.height, notes))
    let narrow = block(width: 0.58 * room.width, text(size: 9.5pt, prose(notes)))
    if columns and room.height < 70mm and measure(narrow).height <= room.height {
      let beside = block(height: room.height, width: 100%, lines)
      grid(columns: (auto, 1fr), column-gutter: 7mm, narrow, beside)
    } else {
      let used = measure(block(width: room.width, written)).height
      written
      let left = room.height - used - 6mm
      if left > 0mm { block(height: left, above: 6mm, lines) }
    }
  })
  page(flipped: flipped, {
    masthead(game, crew, role, help)
    if not flipped and chart.width * cell <= tall.width + 0.1mm {
      block(height: 1fr, grid(
        columns: (auto, 1fr),
        rows: 100%,
        column-gutter: 7mm,
        drawn, pad(top: 4mm, notes-then-lines(false)),
      ))
    } else {
      block(width: 100%, below: 3mm, align(center, drawn))
      block(height: 1fr, above: 0mm, notes-then-lines(true))
    }
  })
}

#let captain(game, crew) = {
  let words = game.words
  let notes = {
    legend(game, crew.letters)
    pairs(crew.orders.map(((label, value)) => (label, capitalised(value))), 7em, gap: 0.65em)
  }
  map-sheet(game, crew, words.captain, words.captain-help, notes, ruled(words.log))
}

#let radio-operator(game, crew) = {
  let words = game.words
  let notes = layout(room => {
    let side = 1.8 * text.size
    legend(game, ())
    block(below: 0.7em, caption(words.damage))
    grid(
      columns: (1fr,) * calc.clamp(calc.floor(room.width / (19 * text.size)), 1, calc.max(1, crew.enemies.len())),
      column-gutter: 1.5em,
      row-gutter: 0.5em,
      ..crew.enemies.map(enemy => grid(
        columns: (1fr, 2fr),
        gutter: 0.5em,
        align: horizon,
        strong(prose(enemy.name, column: "narrow")), boxes(enemy.hull, side, round: true, most: 6),
        ..if enemy.picks { (grid.cell(colspan: 2, inset: (y: 0.5em), blank(words.aboard)),) },
      )),
    )
  })
  map-sheet(game, crew, words.radio, words.radio-help, notes, ruled(words.headings, squares: true))
}
