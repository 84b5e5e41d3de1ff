// Why a request changed nothing, for each reason that it can be declined with.

import { say } from "./words.js";

export const refusal = (reason, detail) => sentences(detail)[reason];

const sentences = (detail) => ({
  "no-server": say("The studio has stopped."),
  "too-large": say("This text is far too large for a scenario."),
  failed: say("That did not work, and nothing was changed. The terminal may say why."),
  malformed: say("The studio did not understand this request ({detail}).", { detail }),
  "mend-first": say("Mend the error in the source first: until then it is unclear what it says."),
  "too-many-events": say(
    "The events do too much in each round for a playtest. Shorten those that happen most often.",
  ),
  "out-of-date": say("The source has changed meanwhile. Please try again."),
  "cannot-write": say("This change cannot be written safely. Make it in the source instead."),
  "invalid-value": say("That value is not possible here: {detail}", { detail }),
  conflict: say("Not changed: {detail}", { detail }),
  "breaks-example": say("Not changed, since these examples would no longer hold: {detail}.", {
    detail,
  }),
  "drops-settings": say("Not changed yet, since these settings would be lost: {detail}.", {
    detail,
  }),
  "breaks-others": say("Not changed, since it would spoil what builds on this file: {detail}.", {
    detail,
  }),
  "not-a-number": say("Type a whole number in this range: {detail}.", { detail }),
  "not-a-language": say("“{detail}” is not the code of a language, such as de or pt-BR.", {
    detail,
  }),
  "only-language": say("“{detail}” is in no other language. Translate it or delete it first.", {
    detail,
  }),
  "translate-first": say("Give every note in both languages first."),
  "name-taken": say("The name “{detail}” is taken. Choose another.", { detail }),
  inherited: say("It comes from the rules or the scenario that this file builds on."),
  needed: say("The scenario cannot do without it: {detail}", { detail }),
  "not-a-scenario": say("This file is not a scenario, so it has no map."),
  "changed-on-disk": say(
    "Not saved: the file has changed on the disk. Choose above which version to keep.",
  ),
  "read-only": say("Not saved: the file is read-only."),
  "cannot-save": say("Not saved: {detail}", { detail }),
  "guessed-letters": say(
    "Not saved. If letters look wrong, convert the file to UTF-8 in the editor that made it.",
  ),
  "cannot-keep": say("Unsaved work would not outlive a crash, so save often: {detail}", { detail }),
  "has-errors": say("Downloads need a scenario without errors."),
  "bad-scenario": say("This scenario cannot be played: {detail}", { detail }),
  "not-playable": say("Only a scenario without errors can be played."),
  "no-new-tab": say("The browser did not let the game open in a new tab. Allow pop-ups for this page."),
  "no-studio": say("This address has no scenario. Press “Play” in the studio, or ask for a link."),
  "no-map": say("This mode has no map, so there is no picture of it."),
  "missing-letters": say("The download has empty boxes for {detail}: no font here has them.", {
    detail,
  }),
  "needs-print": say("This needs sublang’s “print” extra: install {detail}, then try again.", {
    detail,
  }),
  "cannot-fetch": say(
    "A part of the studio could not be loaded. Check your connection, then load this page again.",
  ),
  broke: say("That did not work, and nothing was changed."),
  outdated: say("The studio has been updated. Load this page again to go on."),
  "empty-folder": say("This folder holds no scenario. To import a map, open its file."),
  "large-folder": say("This folder holds too many files. Open a smaller one."),
  "bad-link": say("This link is damaged or incomplete. Ask for it again, or for the file."),
  "not-published": say("This site has no scenario called “{detail}”. It may have been renamed.", {
    detail,
  }),
  "long-link": say("This scenario is too large for a link. Save it and send the file."),
  "bad-zip": say("This zip file is damaged or locked. Unpack it, and open its files."),
  "bad-name": say("“{detail}” cannot be this file’s name. Use letters, digits and dashes.", {
    detail,
  }),
  "no-picture": say("“{detail}” is damaged, or not a picture that this browser can read. JPEG and PNG work.", {
    detail,
  }),
  "picture-too-large": say("This picture is too large: it may have {bytes} MB and {pixels} megapixels.", {
    bytes: detail?.[0],
    pixels: detail?.[1],
  }),
  "too-small": say("This map is too small to generate islands for."),
});
