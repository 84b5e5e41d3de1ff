import pickle

from sublang.base.text.catalogues import translate
from sublang.base.text.messages import joined, listing, say, say_count


def test_a_value_is_never_read_as_a_placeholder():
    message = say("{first} and {second} in { }", first="{second}", second="b")
    assert message == translate(message, "fr") == "{second} and b in { }"


def test_a_users_word_is_never_translated():
    assert translate(listing(["{others} or {last}", "b"]), "fr") == "{others} or {last} ou b"


def test_lists_counts_and_numbers_follow_the_language():
    message = listing([say("{size:,.1f}", size=1234.5), "b", "c", "d"], "and", most=2)
    assert message == "1,234.5, b and 2 more"
    assert translate(message, "de") == "1.234,5, b und 2 weitere"
    assert translate(say_count("{n} more", "{n} more", 0), "fr") == "0 autre"
    assert translate(joined([]), "fr") == ""


def test_a_message_from_a_worker_can_still_be_translated():
    assert translate(pickle.loads(pickle.dumps(listing("ab"))), "fr") == "a ou b"
