from sublang.rules.model.geometry import Board
from sublang.rules.model.scenario import Map
from sublang.rules.model.vocabulary import ACTIONS, traits
from sublang.tools.analysis.clues import after_questions


def test_every_kind_of_detector_is_measured():
    board = Board(10, 10)
    detectors = {action for action in ACTIONS if traits(action).family == "detector"}
    assert set(after_questions(Map(board, 5, 5), board.water)) == detectors
