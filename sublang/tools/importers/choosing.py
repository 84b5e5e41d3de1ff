"""Which of a file's maps is wanted."""

from contextlib import suppress
from typing import NamedTuple

from sublang.base.text.messages import Message, joined, listing, say, say_count
from sublang.tools.importers.refusals import Question, Unimportable
from sublang.tools.importers.sketch import Candidate, Options, Read, Sketch, dimensions

_MOST_TRIED = 12  # Of several maps, so as to say why one cannot be read.


class Found(NamedTuple):
    candidates: list[Candidate]
    notes: list[Message]  # On the file as a whole.
    legend: set[tuple[str, str]]

    def read(self, options: Options) -> Sketch:
        """The map that the flags choose, or the only one. Raises Unimportable."""
        count, number = len(self.candidates), options.map
        sketch = self._read_whole(options) if options.size and not number else None
        notes = [*self.notes]
        chosen = self.candidates[min(number or 1, count) - 1]
        if not sketch:
            if (number and number > count) or (not number and (count > 1 or not chosen.is_sure)):
                raise self._question(number)
            sketch = chosen.read(options)
            if count > 1:
                notes.append(say("this is map {map} of {n}", map=_label(number, chosen), n=count))
        sketch.title = chosen.title or sketch.title
        sketch.notes[:0] = notes
        sketch.legend = self.legend
        return sketch

    def _read_whole(self, options: Options) -> Sketch | None:
        """The one map of which all candidates are parts, if they can be read so."""
        wholes: list[Read] = [each.whole for each in self.candidates if each.whole]
        with suppress(Unimportable):
            return wholes[0](options) if len(wholes) == len(self.candidates) else None
        return None

    def _question(self, number: int | None) -> Unimportable:
        count = len(self.candidates)
        labels, faults = {}, []
        for place, each in enumerate(self.candidates, 1):
            label = _label(place, each)
            if place <= _MOST_TRIED and (fault := _fault(each)):
                if count == 1 and not number:
                    return fault
                faults.append(say("map {map}: {why}", map=label, why=fault.message))
            else:
                labels[place] = label
        message = say_count("this file holds {n:,} map", "this file holds {n:,} maps", count)
        if number:
            message = say("{holds}, not {number}", holds=message, number=number)
        elif count == 1:
            message = say("this file has a list of cells, but nothing says that they are islands")
        choices = [(say("Map {map}", map=label), Options(map=n)) for n, label in labels.items()]
        offered = listing(labels.values(), most=count)
        advice = [say("choose with --map {choices}", choices=offered)] * bool(labels)
        if not number and (whole := self._read_whole(Options())):
            size = dimensions(whole.size)
            advice.append(say("if they are the parts of one map, add --size {size}", size=size))
            choices.append((say("One map of {size}", size=size), Options(size=whole.size)))
        question = Question(joined(faults, "\n"), choices)
        return Unimportable(message, joined([*advice, *faults], "\n"), question=question)


def _fault(candidate: Candidate) -> Unimportable | None:
    """Why a map cannot be read, if no flag would mend it."""
    try:
        candidate.read(Options())
    except Unimportable as fault:
        return None if fault.question else fault
    return None


def _label(number: int | None, candidate: Candidate) -> Message:
    known = [candidate.line and say("line {n}", n=candidate.line), candidate.name]
    where = joined(filter(None, known), ", ")
    return joined([number, " (", where, ")"] if where else [number], "")
