// The pages that everybody reads: a booklet's cover, and each game's briefing.

#import "parts.typ": *

#let within(chart, width, height) = picture(
  chart,
  width: chart.width * calc.min(width / chart.width, height / chart.height),
)

#let chart-in-what-is-left(chart) = block(height: 1fr, width: 100%, above: 0mm, layout(room => {
  if room.height > mm(65) {
    place(top + center, dy: mm(6), within(chart, room.width, room.height - mm(6)))
  }
}))

#let story(words) = {
  set par(leading: 0.6em)
  text(size: pt(11), prose(words))
}

// The page of an `anchor`, in this piece of the booklet or another.
#let page-of(kind, number) = {
  let name = kind + str(number)
  if name in data.pages-elsewhere { return str(data.pages-elsewhere.at(name)) }
  str(locate(label(name)).page() + data.pages-before)
}

// Where a booklet has the sheets of one game. Crews that need the same pages share a line.
#let pages-to-print(game) = context {
  let entry((kind, number)) = {
    let pages = (page-of("first", number), page-of("last", number)).dedup().join("–")
    box(game.words.at(kind) + "\u{a0}" + strong(pages))
  }
  let rows = game.hands.map(hand => hand.sheets).dedup().map(sheets => (
    game.hands.filter(hand => hand.sheets == sheets).map(hand => hand.crew).join(", "),
    sheets.map(entry).join(" · "),
  ))
  text(size: pt(9), pairs(rows, mm(36)))
}

#let cover(pack, games) = {
  set text(lang: pack.language)
  page(footer: none, {
    set align(center)
    v(mm(14))
    picture(pack.compass, width: mm(34))
    headline(pack.title, pt(40))
    if pack.authors != none { text(size: pt(14), style: "italic", prose(pack.authors)) }
    double-rule
    if pack.story != none { block(width: 80%, story(pack.story)) }
    let shown = games.dedup(key: game => game.title).chunks(9).first()
    block(height: 1fr, above: mm(8), layout(room => {
      let rows = calc.ceil(shown.len() / 3)
      let side = calc.min(room.width / 3, room.height / rows) - mm(3)
      if side < mm(20) { return }
      align(horizon, grid(
        columns: calc.min(3, shown.len()),
        gutter: mm(3),
        ..shown.map(game => box(width: side, height: side, within(game.chart, side, side))),
      ))
    }))
    text(fill: faded, prose(pack.imprint))
  })
  page({
    text(size: pt(26), weight: "bold", pack.words.contents)
    double-rule
    let briefed = games.first().briefed
    if not briefed { block(caption(pack.words.to-print)) }
    for game in games {
      block(breakable: false, spacing: 0mm, inset: (y: mm(2.2)), stroke: (bottom: hairline), context {
        let name = text(size: pt(12), weight: "bold", prose(game.name))
        let start = "game" + str(game.number)
        if start not in data.pages-elsewhere { start = label(start) }
        grid(
          columns: (1fr, auto, mm(12)),
          column-gutter: mm(4),
          align: (left, left, right),
          if briefed { link(start, name) } else { name },
          text(style: "italic", game.summary),
          if briefed { page-of("game", game.number) },
        )
        if not briefed { block(above: mm(2), pages-to-print(game)) }
      })
    }
  })
}

#let departures(game) = {
  let words = game.words
  table(
    columns: (5fr, 6fr, 5fr),
    stroke: (x: none, top: none, bottom: hairline),
    inset: (left: 0mm, right: mm(3), y: mm(1.5)),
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
  grid(
    columns: (1fr, mm(20)),
    column-gutter: mm(4),
    {
      block(below: mm(3), caption(words.briefing))
      headline(game.title, pt(30))
      let byline = (game.summary, game.authors).filter(part => part != none).join(" · ")
      block(above: mm(4), text(size: pt(11), style: "italic", fill: deep, prose(byline)))
    },
    picture(game.compass),
  )
  double-rule

  if game.story != none { story(game.story) }

  section(words.orders)
  for group in game.orders {
    audience(group.crews)
    pairs(group.rows, mm(36))
  }
  if game.notes != () or game.events != () { section(words.rules) }
  if game.notes != () { list(spacing: mm(2.5), ..game.notes.map(prose)) }
  for group in game.events {
    audience(group.crews)
    pairs(group.rows, mm(36))
  }
  if game.markers != () {
    section(words.markers)
    for marker in game.markers {
      block(spacing: mm(1.5), together(grid(
        columns: (mm(8), 1fr),
        column-gutter: mm(2.5),
        picture(marker.sign),
        pad(top: mm(2.8), prose(strong(marker.title) + h(0.7em) + marker.rules)),
      )))
    }
  }
  section(words.departures)
  if game.printed != none { block(sticky: true, emph(game.printed)) }
  if game.departures == () { words.no-departures } else { departures(game) }
  if data.cover != none and game.hands != () {
    section(words.to-print)
    pages-to-print(game)
  }
  chart-in-what-is-left(game.chart)
}
