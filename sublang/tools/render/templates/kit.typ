// A kit: for each game a briefing, then the sheets of its crews.

#import "parts.typ": *
#import "briefing.typ": briefing, cover
#import "maps.typ": captain, is-flipped, radio-operator
#import "sea.typ": deck-cards, the-sea
#import "stations.typ": cards, engineer, first-mate
#import "table.typ": at-the-table

#let front = if data.cover == none { data.games.first() } else { data.cover }
#let templates = (
  captain: captain,
  table: at-the-table,
  radio: radio-operator,
  mate: first-mate,
  engineer: engineer,
  cards: cards,
)

#set document(title: front.name, date: none)
#set page(width: paper.width, height: paper.height, margin: margin)
#set text(font: "Libertinus Serif", size: pt(10), fill: ink, lang: front.language, overhang: false)
#set par(leading: 0.5em)
// Headings are only there for the PDF's bookmarks and named destinations.
#show heading: none

// A place whose page a booklet names. The PDF keeps a heading's label, for the other pieces' sake.
#let anchor(kind, of) = if data.cover != none {
  place(hide[#heading(level: 3, outlined: false, kind)#label(kind + str(of.number))])
}

#let footer(words, ..whose) = text(size: pt(8), fill: faded, grid(
  columns: (1fr, auto, auto),
  column-gutter: mm(5),
  fitted(mm(6), whose.pos().join(" · ")),
  emph(words.unofficial),
  context str(counter(page).get().first() + data.pages-before),
))

#if data.contents != () { cover(data.cover, data.contents) }

#for game in data.games {
  set text(lang: game.language)
  let bookmark = place(hide(heading(game.name + " · " + game.mode)))
  if game.briefed {
    page(footer: footer(game.words, game.name, game.mode), bookmark + anchor("game", game) + briefing(game))
  }
  if game.at("shows-sea", default: game.briefed) and game.sea != none {
    page(footer: footer(game.words, game.name, game.mode), the-sea(game))
    if game.sea.decks != () { page(footer: footer(game.words, game.name, game.mode), deck-cards(game)) }
  }
  for (index, sheet) in game.sheets.enumerate() {
    let crews = sheet.crews.join(" · ")
    let whose = if crews == none { (front.name,) } else { (game.name, game.mode, crews) }
    let first = if index == 0 and not game.briefed { bookmark }
    let flipped = "chart" in sheet.content and is-flipped(sheet.content.chart)
    page(footer: footer(game.words, ..whose), flipped: flipped, {
      first + anchor("first", sheet)
      templates.at(sheet.kind)(sheet.content + (name: crews))
      anchor("last", sheet)
    })
  }
}
