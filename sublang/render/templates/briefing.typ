// The pages that everybody reads: a booklet's cover, and each game's briefing.

#import "parts.typ": *

#let within(chart, width, height) = picture(
  chart,
  width: chart.width * calc.min(width / chart.width, height / chart.height),
)

#let story(words) = {
  set par(leading: 0.6em)
  text(size: 11pt, prose(words))
}

#let cover(pack, games) = {
  set text(lang: pack.language)
  page(footer: none, {
    set align(center)
    v(14mm)
    picture(pack.compass, width: 34mm)
    headline(pack.title, 40pt)
    if pack.authors != none { text(size: 14pt, style: "italic", prose(pack.authors)) }
    double-rule
    if pack.story != none { block(width: 80%, story(pack.story)) }
    let shown = games.dedup(key: game => game.title).chunks(9).first()
    block(height: 1fr, above: 8mm, layout(room => {
      let rows = calc.ceil(shown.len() / 3)
      let side = calc.min(room.width / 3, room.height / rows) - 3mm
      if side < 20mm { return }
      align(horizon, grid(
        columns: calc.min(3, shown.len()),
        gutter: 3mm,
        ..shown.map(game => box(width: side, height: side, within(game.chart, side, side))),
      ))
    }))
    text(fill: faded, prose(pack.imprint))
  })
  page({
    text(size: 26pt, weight: "bold", pack.words.contents)
    double-rule
    context grid(
      columns: (1fr, auto, 12mm),
      column-gutter: 4mm,
      inset: (y: 2.2mm),
      align: (left, left, right),
      ..games
        .zip(query(<game>))
        .map(((game, start)) => (
          link(start.location(), text(size: 12pt, weight: "bold", prose(game.name))),
          text(style: "italic", game.summary),
          str(start.location().page()),
          grid.hline(stroke: hairline),
        ))
        .flatten(),
    )
  })
}

#let audience(group) = block(sticky: true, above: 3.5mm, below: 2mm, strong(prose(group.crews)))

#let departures(game) = {
  let words = game.words
  table(
    columns: (5fr, 6fr, 5fr),
    stroke: (x: none, top: none, bottom: hairline),
    inset: (left: 0mm, right: 3mm, y: 1.5mm),
    table.header([], caption(words.here), caption(words.usually)),
    ..game
      .departures
      .map(group => (
        table.header(level: 2, table.cell(colspan: 3, fill: sea, strong(prose(group.crews)))),
        group.rows.map(((subject, here, usually)) => (
          text(fill: deep, prose(subject)),
          prose(here),
          text(fill: faded, style: "italic", prose(usually)),
        )),
      ))
      .flatten(),
  )
}

#let briefing(game) = {
  let words = game.words
  place(hide[#heading(game.name + " · " + game.mode) <game>])
  grid(
    columns: (1fr, 20mm),
    column-gutter: 4mm,
    {
      block(below: 3mm, caption(words.briefing))
      headline(game.title, 30pt)
      let byline = (game.summary, game.authors).filter(part => part != none).join(" · ")
      block(above: 4mm, text(size: 11pt, style: "italic", fill: deep, prose(byline)))
    },
    picture(game.compass),
  )
  double-rule

  if game.story != none { story(game.story) }

  section(words.orders)
  for group in game.orders {
    audience(group)
    pairs(group.rows, 36mm)
  }
  if game.notes != () {
    section(words.rules)
    list(spacing: 2.5mm, ..game.notes.map(prose))
  }
  if game.markers != () {
    section(words.markers)
    for marker in game.markers {
      block(spacing: 1.5mm, together(grid(
        columns: (8mm, 1fr),
        column-gutter: 2.5mm,
        picture(marker.sign),
        pad(top: 2.8mm, prose(strong(marker.title) + h(0.7em) + marker.rules)),
      )))
    }
  }
  section(words.departures)
  if game.departures == () { words.no-departures } else { departures(game) }
  block(height: 1fr, width: 100%, above: 0mm, layout(room => if room.height > 65mm {
    place(top + center, dy: 6mm, within(game.chart, room.width, room.height - 6mm))
  }))
}
