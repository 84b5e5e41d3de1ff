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

// `notes` is given the width that it may take; `lines` fills what is left.
#let map-sheet(game, crew, role, help, notes, lines) = {
  let chart = game.chart
  let room = (upright, tall, sideways).sorted(key: room => -cell-size(chart, room)).first()
  let (cell, flipped) = (cell-size(chart, room), room == sideways)
  let drawn = picture(chart, width: chart.width * cell)
  let remainder = text(size: 9.5pt, layout(room => {
    let set-in(width) = block(width: width, prose(notes(width)))
    let narrow = set-in(0.58 * room.width)
    if room.height < 70mm and measure(narrow).height <= room.height {
      let beside = block(height: room.height, width: 100%, lines)
      return grid(columns: (auto, 1fr), column-gutter: 7mm, narrow, beside)
    }
    let left = room.height - measure(set-in(room.width)).height
    if left < 0mm { return fitted(room.height, notes(room.width)) }
    set-in(room.width)
    if left > 6mm { block(height: left - 6mm, above: 6mm, lines) }
  }))
  page(flipped: flipped, {
    masthead(game, crew, role, help)
    if not flipped and chart.width * cell <= tall.width + 0.1mm {
      let beside = pad(top: 4mm, remainder)
      block(height: 1fr, grid(columns: (auto, 1fr), rows: 100%, column-gutter: 7mm, drawn, beside))
    } else {
      block(width: 100%, below: 3mm, align(center, drawn))
      block(height: 1fr, above: 0mm, remainder)
    }
  })
}

#let captain(game, crew) = {
  let words = game.words
  let notes(width) = {
    legend(game, crew.letters)
    pairs(crew.orders, 7em, gap: 0.65em)
  }
  map-sheet(game, crew, words.captain, words.captain-help, notes, ruled(words.log))
}

#let radio-operator(game, crew) = {
  let words = game.words
  let notes(width) = context {
    let side = 1.8 * text.size
    legend(game, ())
    block(below: 0.7em, caption(words.damage))
    grid(
      columns: (1fr,) * calc.max(1, calc.min(calc.floor(width / 44mm), crew.enemies.len())),
      column-gutter: 1.5em,
      row-gutter: 1em,
      ..crew.enemies.map(enemy => {
        box(baseline: 30%, boxes(enemy.hull, side, round: true, most: 6))
        h(0.4em) + " " + strong(enemy.name)
        if enemy.picks { block(above: 0.8em, blank(words.aboard)) }
      }),
    )
  }
  map-sheet(game, crew, words.radio, words.radio-help, notes, ruled(words.headings, squares: true))
}
