// The First Mate's and the Engineer's sheets, and the equipment cards.

#import "parts.typ": *

#let frame = block.with(width: 100%, stroke: 0.8pt + ink, radius: 2.5mm, inset: 3mm, spacing: 3mm)
#let box-side(count) = if count.value > 12 and count.value <= most-boxes { 7mm } else { 10mm }

#let named(system, title, size) = grid(
  columns: if system.colour == none { (0mm, 1fr) } else { (6.5mm, 1fr) },
  align: horizon,
  if system.colour != none { box(height: 3mm, move(dy: -0.2mm, picture(system.colour, width: 5mm, height: 5mm))) },
  text(size: size, weight: "bold", prose(title, column: "narrow")),
)

#let diagrams(system, side, captions: true) = grid(
  columns: (side,) * system.diagrams.len(),
  align: center,
  row-gutter: 0.7mm,
  ..system.diagrams.map(each => picture(each.picture)),
  ..if captions { system.diagrams.map(each => text(size: 7.5pt, fill: faded, style: "italic", each.caption)) },
)

#let uses(words, system) = if system.uses != none { block(above: 2mm, tick(words.used, system.uses)) }

// Surely less than half a page, which saves measuring it.
#let is-brief(system) = {
  let said = (system.name, ..system.notes, ..system.facts.flatten()).join("\n")
  said.len() < 800 and said.split("\n").len() < 30
}

#let gauge-row(words, system) = together(is-short: is-brief(system), frame(inset: (x: 3mm, y: 1.5mm), grid(
  columns: (70mm, 1fr, auto),
  column-gutter: 2.5mm,
  align: horizon,
  {
    block(below: 2.6mm, grid(
      columns: (1fr, auto),
      align: horizon,
      named(system, system.name, 14pt),
      if system.hackable { pad(x: 1.7mm, tick(words.hacked, (value: 1))) },
    ))
    boxes(system.gauge, box-side(system.gauge))
    uses(words, system)
  },
  {
    set text(size: 8.5pt)
    set par(leading: 0.42em, spacing: 0.7em)
    for note in system.notes { emph(prose(note)) }
    prose(system
      .facts
      .map(((label, value)) => text(fill: deep, label + words.colon) + " " + value)
      .join(" · "))
  },
  diagrams(system, 23mm, captions: false),
)))

#let scenario-gauge(words, crew) = together(frame({
  let gauges = crew.cards.map(card => card.gauge).dedup().sorted(key: gauge => gauge.value)
  grid(
    columns: (70mm, 1fr),
    column-gutter: 2.5mm,
    {
      block(below: 2.6mm, text(size: 14pt, weight: "bold", words.scenario-gauge))
      boxes(gauges.last(), box-side(gauges.last()), numbered: gauges.map(gauge => gauge.value))
    },
    {
      set text(size: 9pt)
      set par(spacing: 0.8em, leading: 0.45em)
      if crew.picks {
        block(above: 0mm, inset: (top: 2mm), blank(words.aboard))
      }
      for gauge in gauges {
        let cards = crew.cards.filter(card => card.gauge == gauge)
        let names = cards.map(card => {
          if card.colour != none { sign(card.colour, 1em) + "\u{a0}" }
          if crew.picks { card.name } else { strong(card.name) }
        })
        prose(text(fill: deep, cards.first().ready + words.colon) + " " + names.join(", "))
      }
    },
  )
}))

#let first-mate(game, crew) = page({
  let words = game.words
  masthead(game, crew, words.mate, words.mate-help)
  frame(fill: sea, grid(
    columns: (17mm, 53mm, 1fr),
    column-gutter: (0mm, 2.5mm),
    align: horizon,
    picture(data.boat, width: 13mm),
    text(size: 14pt, weight: "bold", words.damage) + linebreak() + emph(crew.sinks),
    boxes(crew.hull, box-side(crew.hull) + 2mm, round: true, numbered: (crew.hull.value,)),
  ))
  for system in crew.standard { gauge-row(words, system) }
  if crew.cards != () { scenario-gauge(words, crew) }
  block(height: 1fr, above: 5mm, ruled(words.log))
})

#let engineer(game, crew) = page({
  let sheet = crew.engineer
  masthead(game, crew, game.words.engineer, game.words.engineer-help)
  block(height: 1fr, below: 5mm, layout(room => {
    let unit = calc.min(room.width / sheet.panels.width, room.height / sheet.panels.height)
    block(width: 100%, align(center, picture(sheet.panels, width: sheet.panels.width * unit)))
  }))
  fitted(75mm, {
    set par(leading: 0.5em, spacing: 0.7em)
    grid(
      columns: (8mm, 1fr),
      row-gutter: 0.35em,
      align: horizon,
      ..sheet
        .key
        .map(((mark, name, meaning)) => (
          picture(mark, width: 5.5mm),
          prose(strong(name) + h(0.7em) + meaning),
        ))
        .flatten(),
    )
    block(width: 100%, above: 0.9em, inset: (top: 0.9em), stroke: (top: hairline), sheet.rules.join(linebreak()))
  })
})

#let card(words, system) = {
  set text(size: 8.5pt)
  set par(leading: 0.42em, spacing: 0.75em)
  block(width: 100%, below: 2mm, inset: (bottom: 2mm), stroke: (bottom: 0.7pt + ink), {
    block(below: 2mm, named(system, system.title, 14pt))
    grid(
      columns: 2,
      align: horizon,
      if system.gauge.value <= 10 { pad(right: 2mm, boxes(system.gauge, 3.2mm)) },
      text(fill: deep, system.ready),
    )
  })
  for note in system.notes { emph(prose(note)) }
  block(above: 1.5mm, below: 3mm, width: 100%, breakable: false, align(center, diagrams(system, 27mm)))
  pairs(system.facts, 42%, gap: 0.5em)
  if system.hackable { block(above: 2mm, tick(words.hacked, (value: 1))) }
  uses(words, system)
}

// Each card of a game with its height at half of `width`; measured once, however many crews have it.
#let deck(game, width) = {
  let half = (width - 3mm) / 2
  game.crews.map(crew => crew.cards).flatten().dedup().map(system => {
    let body = card(game.words, system)
    (system: system, body: body, height: measure(frame(width: half, body)).height)
  })
}

// Two in a row, of one height; a card with a long text has the row to itself.
#let cards(game, crew, deck) = page({
  masthead(game, crew, game.words.cards, game.words.cards-help)
  let hand = crew.cards.map(system => deck.find(each => each.system == system))
  let is-short(each) = each.height < 150mm
  for row in hand.filter(is-short).chunks(2) {
    let tallest = calc.max(..row.map(each => each.height))
    block(breakable: false, spacing: 3mm, grid(
      columns: (1fr, 1fr),
      column-gutter: 3mm,
      ..row.map(each => frame(height: tallest, each.body)),
    ))
  }
  for each in hand.filter(each => not is-short(each)) { frame(each.body) }
})
