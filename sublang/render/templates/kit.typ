// A kit: for each game a briefing, then every sheet of every crew.

#import "parts.typ": *
#import "briefing.typ": briefing, cover
#import "maps.typ": captain, radio-operator
#import "stations.typ": cards, deck, engineer, first-mate

#let side-margin = 14mm
#let front = if data.cover == none { data.games.first() } else { data.cover }

#set document(title: front.name, date: none)
#set page(paper: (a4: "a4", letter: "us-letter").at(data.paper), margin: (x: side-margin, top: 12mm, bottom: 16mm))
#set text(font: "Libertinus Serif", size: 10pt, fill: ink, lang: front.language, overhang: false)
#set par(leading: 0.5em)
// Headings are only there for the PDF's bookmarks.
#show heading: none

#let footer(game, ..whose) = text(size: 8pt, fill: faded, grid(
  columns: (1fr, auto, auto),
  column-gutter: 5mm,
  fitted(6mm, (game.name, game.mode, ..whose.pos()).join(" · ")),
  emph(game.words.unofficial),
  context counter(page).display(),
))

#if data.cover != none { cover(data.cover, data.games) }

#for game in data.games {
  set text(lang: game.language)
  set page(footer: footer(game))
  page(briefing(game))
  context {
    let deck = deck(game, page.width - 2 * side-margin)
    for crew in game.crews {
      set page(footer: footer(game, crew.name))
      captain(game, crew)
      radio-operator(game, crew)
      first-mate(game, crew)
      if crew.engineer != none { engineer(game, crew) }
      if crew.cards != () { cards(game, crew, deck) }
    }
  }
}
