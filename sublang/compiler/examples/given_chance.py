"""The rolls and cards that an example gives. Chance is never hidden in one."""

from collections import deque
from collections.abc import Sequence

from sublang.base.text.messages import Message, listing, say
from sublang.base.text.phrases import quote
from sublang.rules.model.steps import Dice


class NotAsGiven(Exception):
    """The game's rolls or cards are not those that the example has given."""

    def __init__(self, message: Message, help: Message) -> None:
        self.message, self.help = message, help


class GivenChance:
    def __init__(self) -> None:
        self.rolls: deque[int] = deque()
        self.cards: deque[str] = deque()

    def give(self, dice: Dice, *, follows_dice: bool) -> None:
        if self.rolls and not follows_dice:
            message = say("an earlier roll of {pips} has not been made yet", pips=self.rolls[0])
            raise NotAsGiven(message, say("remove that roll, or give these with it"))
        self.rolls += dice.rolls

    def roll(self, team: str) -> int:
        if self.rolls:
            return self.rolls.popleft()
        message = say("the sea rolls a die here, but no roll is given")
        if team:
            message = say("{team} rolls a die here, but no roll is given", team=team)
        raise NotAsGiven(message, say("give each roll before this line, as in 'dice 5 2'"))

    def draw(self, deck: str, pile: Sequence[str]) -> str:
        if self.cards and self.cards[0] in pile:
            return self.cards.popleft()
        message = say("a card of {deck} is drawn here, but none is given", deck=quote(deck))
        help = say("name each card after 'draw'; this one can be {cards}", cards=listing(pile))
        if self.cards:
            message = say("{card} is not among the cards that {deck} has left", deck=quote(deck))
            message = message.fill(card=quote(self.cards[0]))
        raise NotAsGiven(message, help)

    def check_all_drawn(self) -> None:
        if self.cards:
            message = say("{card} is not drawn in this time", card=quote(self.cards[0]))
            raise NotAsGiven(message, say("remove it, or let more time pass"))
