// The parts of the compiled JSON and of the protocol that the page reads.

/**
 * @typedef {Record<string, string>} Text By language.
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {cell: string}} Cell
 * @typedef {{kind: string, label: string}} Answer
 *
 * @typedef {object} System
 * @property {string} id
 * @property {string} role
 * @property {string} action
 * @property {string} gauge_id
 * @property {number} gauge
 * @property {string | null} blocked_by
 * @property {number | null} uses
 * @property {string} [blast]
 * @property {number} [radius]
 * @property {number} [damage]
 * @property {number} [splash]
 *
 * @typedef {{direction: string, symbols: {id: string, kind: string}[]}} Panel
 * @typedef {{panels: Panel[], circuits: string[][]}} Sheet
 *
 * @typedef {object} Team
 * @property {string} id
 * @property {string[]} allies
 * @property {number} hull
 * @property {Sheet | null} engineer
 * @property {System[]} systems
 * @property {{turns?: number | null, minutes?: number | null}[]} victory
 * @property {{id: string, max: number, shared?: string}[]} [tracks]
 * @property {boolean} [victory_is_secret]
 *
 * @typedef {object} Sea
 * @property {number} width
 * @property {number} height
 * @property {string[]} column_labels
 * @property {string[]} row_labels
 * @property {string[]} rows
 * @property {Cell[]} islands
 * @property {{id: string, bounds: Point & {width: number, height: number}}[]} sectors
 * @property {{id: string, cells: Cell[], blocks?: boolean}[]} markers
 *
 * @typedef {{id: string, map: Sea, movement: {blocked_by: string[], turn?: string}, teams: Team[]}} Mode
 * @typedef {{id: string, modes: Mode[]}} Scenario
 */

/**
 * @typedef {object} Choice
 * @property {string} kind
 * @property {string | null} [system]
 * @property {string} [direction]
 * @property {number} [distance]
 * @property {string} [cell]
 * @property {number} [x]
 * @property {number} [y]
 * @property {string} [enemy]
 * @property {string | number} [sector]
 * @property {string | null} [target]
 * @property {string} [symbol]
 * @property {boolean} [swap]
 * @property {string | null} [swap_to]
 * @property {Answer[]} [answers]
 *
 * @typedef {object} Told
 * @property {number} round
 * @property {string} [report]
 * @property {number} [damage]
 * @property {string} [track]
 * @property {number} [value]
 * @property {string} [marker]
 * @property {Cell[]} [placed]
 * @property {Cell[]} [removed]
 * @property {string} [event]
 * @property {string} [deck]
 *
 * @typedef {Choice & Told & {team: string}} Said By a crew.
 * @typedef {Said | (Choice & Told & {team: null})} Heard By a crew, or by the sea.
 *
 * @typedef {object} Felt
 * @property {string} kind
 * @property {number} round
 * @property {number} after
 * @property {string} [cell]
 * @property {number} [x]
 * @property {number} [y]
 * @property {string} [event]
 * @property {string} [marker]
 * @property {number} [value]
 *
 * @typedef {object} Known What everyone knows of a boat.
 * @property {string | null} carries
 * @property {number} damage
 * @property {Record<string, number>} uses
 * @property {string[]} disabled
 * @property {string[]} hacked
 * @property {number} waits
 * @property {Record<string, number>} [tracks]
 *
 * @typedef {object} Secrets
 * @property {string | null} cell
 * @property {number | null} x
 * @property {number | null} y
 * @property {Cell[]} route
 * @property {Record<string, number>} charges
 * @property {string[]} breakdowns
 * @property {(Cell & {system: string})[]} mines
 *
 * @typedef {object} View
 * @property {string} team
 * @property {number} round
 * @property {number} decision
 * @property {number | null} seconds
 * @property {string | null} asked
 * @property {Choice[]} choices
 * @property {Choice | null} step
 * @property {{team: string, system: string} | null} attack
 * @property {Known & Secrets} boat
 * @property {Record<string, Known>} others
 * @property {Record<string, Cell[]>} markers
 * @property {Record<string, Cell[]>} spent_cells
 * @property {Record<string, string[]>} [decks] The cards that each has left.
 * @property {Heard[]} heard
 * @property {Felt[]} felt
 *
 * @typedef {{round: number, waiting: string[], winners: string[] | null}} Standing
 * @typedef {Record<"moves" | "systems" | "mines", Record<string, string>>} Why
 */

/**
 * @typedef {{id?: string, label: string, text: string}} Row
 * @typedef {{name: string, text: string}} Named
 *
 * @typedef {object} TeamWords
 * @property {string} name
 * @property {string} colour
 * @property {string} letter
 * @property {boolean} secret_orders
 * @property {Row[]} orders
 * @property {Record<string, {name: string, notes: string[], facts: Row[], ready: string, letter: string | null}>} systems
 * @property {Record<string, Named>} tracks
 * @property {Record<string, Named>} events
 *
 * @typedef {{first: number, every: number, last: number | null}} Rounds
 *
 * @typedef {object} Description
 * @property {string} team
 * @property {string} title
 * @property {string | null} authors
 * @property {string} summary
 * @property {boolean} mission
 * @property {string | null} briefing
 * @property {string[]} notes
 * @property {string[]} private
 * @property {Row[]} orders
 * @property {Row[]} procedure
 * @property {string | null} printed
 * @property {{label: string, here: string, usually: string}[]} departures
 * @property {Record<string, TeamWords>} teams
 * @property {Record<string, Named>} markers
 * @property {Record<string, Named & {notes: string[]}>} sea_events
 * @property {Record<string, Named & {cards: Record<string, Named>}>} decks
 * @property {{kind: string, id: string, rounds: Rounds[]}[]} timetable
 * @property {Record<string, string[]>} shared_tracks
 * @property {{symbols: Record<string, string>, kinds: Record<string, Named>, rules: string[]} | null} engineer
 * @property {Record<string, {name: string, initial: string}>} directions
 */

/**
 * @typedef {object} Host All that the page is given.
 * @property {Scenario} document
 * @property {(request: object) => Promise<any>} ask
 * @property {() => Promise<string | null>} recall
 * @property {(text: string | null) => Promise<void>} keep
 *
 * @typedef {object} Seating
 * @property {Mode} mode
 * @property {boolean} live
 * @property {Record<string, string>} seats By team, "person" or a skill.
 *
 * @typedef {object} Post All that one crew's stations show.
 * @property {Mode} mode
 * @property {Team} team
 * @property {View} view With all that was ever heard and felt.
 * @property {Description} words
 * @property {Why} why
 * @property {Record<string, string[]>} belief
 * @property {Record<string, Known & Secrets>} partners The other boats of a mission.
 */

export {};
