"""Every edit that the plain forms offer for a text, as the page would send it."""

from sublang.apps.studio.forms import forms, table

TABLE = table()


def offered_words(row, field, mode):
    names, now = field.get("options", {}).get(mode, []), field["values"][mode]
    match row["kind"]:
        case "equipment":
            policies = [["any"], ["any", "optional"], ["choice", *names], ["choice", *names[:1]]]
            return [["none"], *(policies if names else []), *(["imposed", n] for n in names)]
        case "aim":
            plain = [[word] for word in row["choices"] if word != "marker"]
            return [*plain, *(["marker", name] for name in names)]
        case "cost":
            return [["none"], *([name, "1"] for name in names)]
        case "names":
            listed = [word for word in now if word != row["empty"]]
            ticks = (
                [word] if word == row["empty"] else sorted({*listed} ^ {word})
                for word in (*row["choices"], *names)
            )
            return [words or [row["empty"]] for words in ticks]
        case "letter":
            return [["M"], ["o"], ["#"]]
    numbers = [row["bounds"][0], 7] if row["bounds"] else []
    return [[str(word)] for word in (*numbers, *row["choices"], *names)]


def offered_edits(source, mode=None, team=None):
    for form in forms(source, mode, team):
        about = {"kind": "set", "mode": mode, **{k: form[k] for k in ("block", "name", "team")}}
        for field in (each for each in form["fields"] if "values" in each):
            row, first = TABLE[form["block"]][field["name"]], next(iter(field["values"]))
            for words in [*offered_words(row, field, first), *[None] * field["own"]]:
                if words != field["values"][first]:
                    yield about | {"parameter": field["name"], "words": words}
        if form["block"] == "system":
            yield {"kind": "create", "title": "Novelty", "like": form["name"]}
    yield {"kind": "create", "title": "Novelty"}
