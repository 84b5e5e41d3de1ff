// What lies between the crews: the sea's sheet, and the cards of the decks.

#import "parts.typ": *
#import "briefing.typ": chart-in-what-is-left
#import "stations.typ": track-row

#let boxes-in-a-row = 15

#let timetable(boxes) = grid(
  columns: (1fr,) * boxes-in-a-row,
  ..boxes.map(((time, due)) => grid.cell(
    stroke: pt(0.6) + ink,
    inset: mm(1),
    fill: if due == "" { white } else { sea },
    breakable: false,
    grid(
      columns: (mm(0), 1fr),
      box(height: mm(9.5)),
      {
        block(below: mm(1.8), text(size: pt(8), fill: deep, time))
        set par(leading: 0.3em)
        align(center, text(size: if due.len() > 5 { pt(8) } else { pt(11) }, weight: "bold", due))
      },
    ),
  )),
)

#let worded(rule, colon) = for (crews, said) in rule.texts {
  prose(if crews != none { text(fill: deep, crews + colon) + " " } + said)
}

#let the-sea(game) = {
  let sheet = game.sea
  masthead(game, sheet.words.title, sheet.words.help)
  for track in sheet.tracks { track-row(track) }
  set text(size: pt(9.5))
  set par(leading: 0.45em, spacing: 0.6em)
  if sheet.boxes != () {
    block(above: mm(4), below: mm(2), sticky: true, text(fill: deep, sheet.how))
    timetable(sheet.boxes)
    block(above: mm(4), grid(
      columns: (mm(7), mm(34), 1fr),
      column-gutter: (0mm, mm(3)),
      row-gutter: mm(2.5),
      ..sheet.rules.map(rule => (strong(rule.letter), strong(prose(rule.name, column: "narrow")), worded(rule, game.words.colon))).flatten(),
      ..if sheet.clock != "" { ([], text(fill: deep, sheet.words.clock), prose(sheet.clock)) },
    ))
  }
  if sheet.general != "" {
    block(above: mm(4), width: 100%, inset: (top: mm(2.5)), stroke: (top: hairline), emph(sheet.general))
  }
  if sheet.charted { chart-in-what-is-left(game.chart) }
}

// All of one size, so that no card can be told from its back.
#let deck-cards(game) = {
  masthead(game, game.sea.words.cards, game.sea.words.cards-help)
  let cut = (paint: faded, thickness: pt(0.5), dash: "dashed")
  let card(deck, rule) = grid.cell(stroke: cut, inset: mm(4), breakable: false, {
    set text(size: pt(11))
    set par(leading: 0.45em, spacing: 0.7em)
    grid(
      columns: 1fr,
      rows: (mm(6), mm(14), mm(49)),
      grid(columns: (1fr, auto), column-gutter: mm(2), fitted(mm(5), text(size: 0.8em, weight: "bold", fill: deep, deck.name)), strong(rule.letter)),
      fitted(mm(12), text(size: 1.5em, weight: "bold", rule.name)),
      block(width: 100%, inset: (top: mm(2.5)), stroke: (top: pt(0.7) + ink), fitted(mm(46), worded(rule, game.words.colon))),
    )
  })
  grid(columns: (1fr,) * 3, ..game.sea.decks.map(deck => deck.cards.map(rule => card(deck, rule))).flatten())
}
