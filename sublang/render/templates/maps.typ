// The Captain's and the Radio Operator's maps.

#import "parts.typ": *

#let largest-cell = 17mm
#let upright = (width: 182mm, height: 185mm) // What both papers leave for the chart.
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
  entries.map(((mark, name)) => mark + "\u{a0}" + name).join(h(1.4em, weak: true) + " ")
}

#let map-sheet(game, crew, role, help, notes, blank) = {
  let chart = game.chart
  let flipped = cell-size(chart, sideways) > 1.1 * cell-size(chart, upright)
  let cell = cell-size(chart, if flipped { sideways } else { upright })
  let drawn = picture(chart, width: chart.width * cell)
  let notes-then-blank(columns) = layout(room => {
    let written = text(size: 9.5pt, fitted(room.height, notes))
    if columns and room.height < 70mm {
      grid(columns: (3fr, 2fr), rows: room.height, column-gutter: 7mm, written, block(height: room.height, blank))
    } else {
      let used = measure(block(width: room.width, written)).height
      written
      let left = room.height - used - 6mm
      if left > 0mm { block(height: left, above: 6mm, blank) }
    }
  })
  page(flipped: flipped, {
    masthead(game, crew, role, help)
    if not flipped and chart.width * cell < 110mm {
      block(height: 1fr, grid(
        columns: (auto, 1fr),
        rows: 100%,
        column-gutter: 7mm,
        drawn, pad(top: 4mm, notes-then-blank(false)),
      ))
    } else {
      block(width: 100%, below: 3mm, align(center, drawn))
      block(height: 1fr, above: 0mm, notes-then-blank(true))
    }
  })
}

#let captain(game, crew) = {
  let words = game.words
  let notes = {
    block(below: 1.1em, legend(game, crew.letters))
    pairs(crew.orders.map(((label, value)) => (label, capitalised(value))), 7em, gap: 0.65em)
  }
  map-sheet(game, crew, words.captain, words.captain-help, notes, ruled(words.log))
}

#let radio-operator(game, crew) = {
  let words = game.words
  let notes = context {
    let side = 1.9 * text.size
    block(below: 1.1em, legend(game, ()))
    block(below: 0.7em, caption(words.damage))
    grid(
      columns: (1fr,) * if crew.enemies.len() > 2 { 2 } else { 1 },
      gutter: 0.5em,
      ..crew.enemies.map(enemy => grid(
        columns: (1fr, 2fr),
        column-gutter: 0.5em,
        align: horizon,
        strong(prose(enemy.name)), boxes(enemy.hull, side, round: true),
      )),
    )
  }
  map-sheet(game, crew, words.radio, words.radio-help, notes, ruled(words.headings, squares: true))
}
