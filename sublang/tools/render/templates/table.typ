// The card for a whole crew: how to play, what is announced, and what the enemy has.

#import "parts.typ": *

#let at-the-table(sheet) = {
  let words = sheet.words
  masthead(sheet, words.table, words.table-help)
  set text(size: pt(9.5))
  set par(leading: 0.45em)
  block(above: mm(1), pairs(sheet.steps, mm(36)))
  section(words.calls)
  table(
    columns: (mm(39), 3fr, 2fr),
    stroke: (x: none, top: none, bottom: hairline),
    inset: (left: 0mm, right: mm(3), y: mm(1.3)),
    table.header([], caption(words.aloud), caption(words.secret)),
    ..sheet
      .calls
      .map(((step, aloud, secret)) => (text(fill: deep, prose(step)), prose(aloud), emph(prose(secret))))
      .flatten(),
  )
  if sheet.intelligence != () { section(words.enemy) }
  for group in sheet.intelligence {
    if group.crews != none { audience(group.crews) }
    pairs(group.rows, mm(36))
  }
  // The enemy checks the drill, and would read a log beside it.
  if sheet.own-drill != none { drill(words, sheet.own-drill) } else {
    block(height: 1fr, above: mm(6), ruled(words.log))
  }
}
