import pytest
from support import findings, scenario


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("carte { size 5x5 }", "map"),
        ("map {\n size 5x5\n île B2\n}", "island"),
        ("map { groesse 5x5 }", "size"),
        ("map temps-réel { size 5x5 }", "real-time"),
        ("Ausrüstung none", "equipment"),
        ("ausruestung none", "equipment"),
        ("equipment imposé kraken", "imposed"),
        ("system Torpille { range 5 }", "torpedo"),
        ("system Schleichfahrt { range 5 }", "silence"),
        ("system drône { gauge 5 }", "drone"),
        ("system mines { gauge 5 }", "mine"),
        ("system torpedo { portee 5 }", "range"),
        ("system drone { enabled nein }", "no"),
        ("system drone { enabled false }", "no"),
        ("equipment imposed Täuschkörper", "minos"),
        ('define spear like asgard { title fr "Harpon" }\nequipment imposed harpon', "spear"),
        ("surfacing { safe Eisloch }", "hole"),
        ("team jaune { hull 3 }", "yellow"),
        ('example "x" {\n given yellow at A1\n yellow use torpille A3\n}', "torpedo"),
    ],
)
def test_a_word_in_another_language_is_told_the_right_one(line, meant):
    errors = [found for found in findings(scenario(line)) if found.severity == "error"]
    assert [found.help for found in errors] == [f"did you mean '{meant}'?"]


@pytest.mark.parametrize(("word", "meant"), [("Reichweite", "range"), ("torpille", "torpedo")])
def test_explain_tells_it_too(cli, word, meant):
    assert f"did you mean '{meant}'?" in cli("explain", word).stderr
