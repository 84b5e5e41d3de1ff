// The Captain's and the Radio Operator's maps.

#import "parts.typ": *

#let largest-cell = mm(17)
#let longest-track = 100
#let most-enemy-boxes = 120
#let below-masthead(width, height) = (
  width: width - 2 * margin.x,
  height: height - margin.top - margin.bottom - masthead-height,
)
#let portrait = below-masthead(paper.width, paper.height)
#let landscape = below-masthead(paper.height, paper.width)
// What is left for the chart, with the notes below it or, if it is tall, beside it.
#let upright = (width: portrait.width, height: portrait.height - mm(60))
#let tall = (width: portrait.width - mm(62), height: portrait.height - mm(1))
#let sideways = (width: landscape.width, height: landscape.height - mm(42))

// One size of cell for a chart, so that a tracing fits every sheet.
#let cell-size(chart, room) = calc.min(
  largest-cell,
  room.width / chart.width,
  room.height / chart.height,
)
#let best-room(chart) = (upright, tall, sideways).sorted(key: room => -cell-size(chart, room)).first()
#let is-flipped(chart) = best-room(chart) == sideways

#let legend(markers, letters) = {
  set par(leading: 0.35em)
  let entries = (
    markers.map(((mark, name)) => (sign(mark, 1.8em), name))
      + letters.map(((letter, name)) => (strong(letter), name))
  )
  if entries == () { return }
  let labelled = entries.map(((mark, name)) => mark + "\u{a0}" + name)
  block(below: 1.1em, prose(labelled.join(h(1.4em, weak: true) + " ")))
}

// The chart under its masthead, and the room that this leaves, with a function to fill it.
#let map-page(sheet, role, help) = {
  let chart = sheet.chart
  let cell = cell-size(chart, best-room(chart))
  let (width, height) = (chart.width * cell, chart.height * cell)
  let whole = if is-flipped(chart) { landscape } else { portrait }
  let is-beside = not is-flipped(chart) and width <= tall.width + mm(0.1)
  let room = if is-beside {
    (width: whole.width - width - mm(7), height: whole.height - mm(5))
  } else {
    (width: whole.width, height: whole.height - height - mm(2.1))
  }
  let filled(notes) = {
    let (drawn, rest) = (picture(chart, width: width), block(..room, spacing: 0mm, notes))
    masthead(sheet, role, help, compass: true)
    block(spacing: 0mm, if is-beside {
      grid(columns: 2, column-gutter: mm(7), drawn, pad(top: mm(4), rest))
    } else {
      grid(columns: 100%, row-gutter: mm(2), align(center, drawn), rest)
    })
  }
  (room: room, filled: filled)
}

#let then-lines(notes, lines) = notes + block(height: 1fr, width: 100%, above: mm(4), lines)
#let side-by-side(left, right, ..rows) = grid(columns: (1fr, 1fr), column-gutter: mm(7), ..rows, left, right)

#let orders(sheet) = {
  pairs(sheet.orders, 7.5em, gap: 0.65em)
  if sheet.turns != none {
    let numbered = range(1, calc.min(sheet.turns.value, longest-track) + 1)
    block(above: 1em, below: 0.5em, sticky: true, text(fill: deep, prose(sheet.words.turns)))
    set par(leading: mm(0.8))
    block(above: 0mm, boxes(sheet.turns, mm(5), numbered: numbered, most: longest-track))
  }
}

#let special-rules(sheet) = {
  set block(spacing: 0.7em)
  if sheet.private != () {
    block(width: 100%, inset: 0.5em, fill: sea, caption(sheet.words.private) + sheet.private.map(prose).join())
  }
  if sheet.notes != () { list(spacing: 0.7em, ..sheet.notes.map(prose)) }
  named-rules(sheet.events)
  for marker in sheet.markers.filter(marker => marker.rules != "") {
    grid(
      columns: (1.9em, 1fr),
      column-gutter: 0.5em,
      align: horizon,
      box(height: 1.5em, place(horizon, picture(marker.sign, width: 1.9em, height: 1.9em))),
      prose(strong(marker.name) + h(0.5em) + " " + marker.rules),
    )
  }
  let plain = sheet.markers.filter(marker => marker.rules == "")
  legend(plain.map(marker => (marker.sign, marker.name)), sheet.letters)
}

// Orders that cannot be set legibly by the chart get the next page.
#let captain(sheet) = context {
  let words = sheet.words
  let (room, filled) = map-page(sheet, words.captain, words.captain-help)
  let (first, second, log) = (orders(sheet), special-rules(sheet), ruled(words.log))
  let stacked = first + block(above: 1em, second)
  // Measuring many pages of text takes more memory than setting them.
  let may-fit = json.encode((sheet.notes, sheet.events, sheet.private, sheet.markers)).len() < 40000
  for size in if may-fit { (pt(9.5), pt(8.7), pt(8)) } else { () } {
    let sized(body) = {
      set par(leading: 0.42em)
      text(size: size, body)
    }
    let fits(body) = measure(block(width: room.width, sized(body))).height <= room.height
    if room.width > mm(150) and room.height < mm(80) and fits(side-by-side(first, second)) {
      return filled(sized(side-by-side(first, then-lines(second, log), rows: room.height)))
    }
    if fits(stacked) { return filled(sized(then-lines(stacked, log))) }
  }
  filled(fitted(room.height, legend(sheet.legend, sheet.letters) + emph(words.overleaf)))
  colbreak()
  masthead(sheet, words.orders, words.table-help)
  then-lines(stacked, log)
}

#let radio-operator(sheet) = context {
  let words = sheet.words
  let (room, filled) = map-page(sheet, words.radio, words.radio-help)
  let tracks = sheet.enemies.map(enemy => enemy.tracks).flatten()
  let is-crowded = tracks.map(track => track.boxes.value).sum(default: 0) > most-enemy-boxes
  let notes(width) = context {
    let side = 1.8 * text.size
    legend(sheet.legend, ())
    block(below: 0.7em, caption(words.damage))
    grid(
      columns: (1fr,) * calc.max(1, calc.min(calc.floor(width / mm(44)), sheet.enemies.len())),
      column-gutter: 1.5em,
      row-gutter: 1em,
      ..sheet.enemies.map(enemy => prose({
        box(baseline: 30%, boxes(enemy.hull, side, round: true, most: if sheet.enemies.len() == 1 and width > mm(80) { 10 } else { 6 }))
        h(0.4em) + " " + strong(enemy.name)
        for track in enemy.tracks {
          let marks = box(baseline: 25%, track-boxes(track, 0.8 * side, as-field: is-crowded))
          block(above: 0.7em, marks + h(0.4em) + " " + track.name)
        }
        if enemy.picks { block(above: 0.8em, blank(words.aboard)) }
      })),
    )
  }
  let lines = ruled(words.headings, squares: true)
  let fits(width) = measure(block(width: width, notes(width))).height <= room.height
  if room.height < mm(80) and fits(room.width / 2 - mm(3.5)) {
    filled(side-by-side(notes(room.width / 2 - mm(3.5)), lines, rows: room.height))
  } else if fits(room.width) {
    filled(then-lines(notes(room.width), lines))
  } else if tracks == () {
    filled(fitted(room.height, notes(room.width)))
  } else {
    // Made smaller, the tracks would be too small for a pen.
    filled(then-lines(fitted(room.height / 2, legend(sheet.legend, ())), lines))
    colbreak()
    masthead(sheet, words.radio, words.radio-help)
    notes(portrait.width)
  }
}
