// The First Mate's and the Engineer's sheets, and the equipment cards.

#import "parts.typ": *

#let frame = block.with(width: 100%, stroke: pt(0.8) + ink, radius: mm(2.5), inset: mm(3), spacing: mm(3))
#let box-side(count) = if count.value > 12 and count.value <= most-boxes { mm(7) } else { mm(10) }
// As large as lets them stand in one row, while a pen can still mark them.
#let side-in-a-row(count, largest) = calc.max(mm(7), calc.min(largest, mm(102) / (count.value * 7 / 6)))

#let named(system, title, size) = grid(
  columns: if system.colour == none { (0mm, 1fr) } else { (mm(6.5), 1fr) },
  align: horizon,
  if system.colour != none { box(height: mm(3), move(dy: -mm(0.2), picture(system.colour, width: mm(5), height: mm(5)))) },
  text(size: size, weight: "bold", prose(title, column: "narrow")),
)

#let diagrams(system, side, captions: true) = grid(
  columns: (side,) * system.diagrams.len(),
  align: center,
  row-gutter: mm(0.7),
  ..system.diagrams.map(each => picture(each.picture)),
  ..if captions { system.diagrams.map(each => text(size: pt(7.5), fill: faded, style: "italic", each.caption)) },
)

#let uses(words, system) = if system.uses != none { block(above: mm(2), tick(words.used, system.uses)) }

// Surely less than half a page, which saves measuring it.
#let is-brief(system) = {
  let said = (system.name, ..system.notes, ..system.facts.flatten()).join("\n")
  said.len() < 800 and said.split("\n").len() < 30
}

#let gauge-row(words, system) = together(is-short: is-brief(system), frame(inset: (x: mm(3), y: mm(1.5)), grid(
  columns: (mm(70), 1fr, auto),
  column-gutter: mm(2.5),
  align: horizon,
  {
    block(below: mm(2.6), grid(
      columns: (1fr, auto),
      align: horizon,
      named(system, system.name, pt(14)),
      if system.hackable { pad(x: mm(1.7), tick(words.hacked, (value: 1))) },
    ))
    if system.gauge.value == 0 { text(fill: deep, system.ready) }
    boxes(system.gauge, box-side(system.gauge))
    uses(words, system)
  },
  {
    set text(size: pt(8.5))
    set par(leading: 0.42em, spacing: 0.7em)
    for note in system.notes { emph(prose(note)) }
    prose(system
      .facts
      .map(((label, value)) => text(fill: deep, label + words.colon) + " " + value)
      .join(" · "))
  },
  diagrams(system, mm(23), captions: false),
)))

#let scenario-gauge(words, crew) = together(frame({
  let gauges = crew.sharing.map(card => card.gauge).dedup().sorted(key: gauge => gauge.value)
  grid(
    columns: (mm(70), 1fr),
    column-gutter: mm(2.5),
    {
      block(below: mm(2.6), text(size: pt(14), weight: "bold", words.scenario-gauge))
      boxes(gauges.last(), box-side(gauges.last()), numbered: gauges.map(gauge => gauge.value))
    },
    {
      set text(size: pt(9))
      set par(spacing: 0.8em, leading: 0.45em)
      if crew.picks {
        block(above: 0mm, inset: (top: mm(2)), blank(words.aboard))
      }
      for gauge in gauges {
        let cards = crew.sharing.filter(card => card.gauge == gauge)
        let names = cards.map(card => {
          if card.colour != none { sign(card.colour, 1em) + "\u{a0}" }
          if crew.picks { card.name } else { strong(card.name) }
        })
        prose(text(fill: deep, cards.first().ready + words.colon) + " " + names.join(", "))
      }
    },
  )
}))

#let track-row(track) = together(frame(grid(
  columns: (mm(70), 1fr),
  column-gutter: mm(2.5),
  align: horizon,
  {
    block(below: mm(2), text(size: pt(14), weight: "bold", prose(track.name, column: "narrow")))
    block(above: 0mm, text(size: pt(8.5), emph(prose(track.about))))
  },
  if "kept" in track { text(fill: deep, prose(track.kept)) } else { track-boxes(track, side-in-a-row(track.boxes, mm(10))) },
)))

#let first-mate(crew) = {
  let words = crew.words
  masthead(crew, words.mate, crew.mate-help)
  frame(fill: sea, grid(
    columns: (mm(17), mm(53), 1fr),
    column-gutter: (0mm, mm(2.5)),
    align: horizon,
    picture(data.boat, width: mm(13)),
    text(size: pt(14), weight: "bold", words.damage) + linebreak() + emph(crew.sinks),
    boxes(crew.hull, if crew.hull.value > most-boxes { mm(12) } else { side-in-a-row(crew.hull, mm(12)) }, round: true, numbered: (crew.hull.value,)),
  ))
  for track in crew.tracks { track-row(track) }
  for system in crew.standard { gauge-row(words, system) }
  if crew.sharing != () { scenario-gauge(words, crew) }
  // Last, so that no gauge goes to a second page for their sake.
  if crew.mate-events != () { text(size: pt(9), named-rules(crew.mate-events)) }
  block(height: 1fr, above: mm(5), ruled(words.log))
}

#let engineer(crew) = {
  let (sheet, words) = (crew.engineer, crew.words)
  // Many rules would be too small to read below the panels, so they get the next page.
  let overflows = json.encode(crew.engineer-events, pretty: false).len() > 1500
  masthead(crew, words.engineer, words.engineer-help)
  block(height: 1fr, above: 0mm, below: mm(3), layout(room => {
    let unit = calc.min(room.width / sheet.panels.width, room.height / sheet.panels.height)
    block(width: 100%, align(center, picture(sheet.panels, width: sheet.panels.width * unit)))
  }))
  fitted(mm(75), {
    set text(size: if sheet.drill == none { 1em } else { 0.9em })
    set par(leading: 0.5em, spacing: 0.7em)
    grid(
      columns: (mm(8), 1fr),
      row-gutter: 0.35em,
      align: horizon,
      ..sheet
        .key
        .map(((mark, name, meaning)) => (
          picture(mark, width: mm(5.5)),
          prose(strong(name) + h(0.7em) + meaning),
        ))
        .flatten(),
    )
    block(width: 100%, above: 0.9em, inset: (top: 0.9em), stroke: (top: hairline), sheet.rules.join(" "))
    if not overflows { named-rules(crew.engineer-events) }
  })
  if sheet.drill != none { drill(words, sheet.drill) }
  if overflows {
    colbreak()
    masthead(crew, words.engineer, words.rules)
    named-rules(crew.engineer-events)
  }
}

#let card(words, system) = {
  set text(size: pt(8.5))
  set par(leading: 0.42em, spacing: 0.75em)
  block(width: 100%, below: mm(2), inset: (bottom: mm(2)), stroke: (bottom: pt(0.7) + ink), {
    block(below: mm(2), named(system, system.title, pt(14)))
    grid(
      columns: 2,
      align: horizon,
      if system.gauge.value in range(1, 11) { pad(right: mm(2), boxes(system.gauge, mm(3.2))) },
      text(fill: deep, system.ready),
    )
  })
  for note in system.notes { emph(prose(note)) }
  block(above: mm(1.5), below: mm(3), width: 100%, breakable: false, align(center, diagrams(system, mm(27))))
  pairs(system.facts, 42%, gap: 0.5em)
  if system.hackable { block(above: mm(2), tick(words.hacked, (value: 1))) }
  uses(words, system)
}

// Two in a row, of one height; a card with a long text has the row to itself.
#let cards(crew) = context {
  masthead(crew, crew.words.cards, crew.words.cards-help)
  let half = (paper.width - 2 * margin.x - mm(3)) / 2
  let hand = crew.cards.map(system => {
    let body = card(crew.words, system)
    (body: body, height: measure(frame(width: half, body)).height)
  })
  let is-short(each) = each.height < mm(150)
  for row in hand.filter(is-short).chunks(2) {
    let tallest = calc.max(..row.map(each => each.height))
    block(breakable: false, spacing: mm(3), grid(
      columns: (1fr, 1fr),
      column-gutter: mm(3),
      ..row.map(each => frame(height: tallest, each.body)),
    ))
  }
  for each in hand.filter(each => not is-short(each)) { frame(each.body) }
}
