// A kit: for each game a briefing, then the sheets of its crews.

#import "parts.typ": *
#import "briefing.typ": briefing, cover
#import "maps.typ": captain, is-flipped, radio-operator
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
// Headings are only there for the PDF's bookmarks.
#show heading: none

#let footer(words, ..whose) = text(size: pt(8), fill: faded, grid(
  columns: (1fr, auto, auto),
  column-gutter: mm(5),
  fitted(mm(6), whose.pos().join(" · ")),
  emph(words.unofficial),
  context str(counter(page).get().first() + data.at("pages-before", default: 0)),
))

#if data.cover != none { cover(data.cover, data.games) }

#for game in data.games {
  set text(lang: game.language)
  let bookmark = place(hide[#heading(game.name + " · " + game.mode) <game>])
  if game.briefed { page(footer: footer(game.words, game.name, game.mode), bookmark + briefing(game)) }
  for (index, sheet) in game.sheets.enumerate() {
    let crews = sheet.crews.join(" · ")
    let whose = if crews == none { (front.name,) } else { (game.name, game.mode, crews) }
    let first = if index == 0 and not game.briefed { bookmark }
    let edge(which) = place([#metadata(none)#label(which + str(sheet.number))])
    let flipped = "chart" in sheet.content and is-flipped(sheet.content.chart)
    page(footer: footer(game.words, ..whose), flipped: flipped, {
      first + edge("first")
      templates.at(sheet.kind)(sheet.content + (name: crews))
      edge("last")
    })
  }
}
