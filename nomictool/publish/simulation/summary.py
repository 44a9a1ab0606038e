"""The results of self-play as tables, from their JSON."""

from __future__ import annotations

from typing import Any

from nomictool.publish.tables import Table

Json = dict[str, Any]


def sides(data: Json) -> dict[str, Json]:
    """The one series, or those before and after a proposal, by title."""
    if "before" not in data:
        return {"Result": data}
    return {"Before": data["before"], f"With {data['proposal']}": data["after"]}


def rate(of: Json | None) -> str:
    if not of or not of["of"]:
        return ""
    low, high = (round(100 * end) for end in of["interval"])
    return f"{of['count']} of {of['of']}, {of['count'] / of['of']:.0%} ({low}–{high})"


def summary_table(data: Json) -> Table:
    columns = {title: _summary(side) for title, side in sides(data).items()}
    first = next(iter(sides(data).values()))
    labels = dict.fromkeys(label for column in columns.values() for label in column)
    rows = [(label, *(column.get(label, "") for column in columns.values())) for label in labels]
    title = f"{' against '.join(first['bots'])}, seed {first['seed']}, with 95% intervals"
    return Table(title.capitalize(), ("", *columns), tuple(row for row in rows if any(row[1:])))


def _summary(side: Json) -> dict[str, str]:
    rates, turns = side["rates"], side["turns"]
    low, high = turns["quartiles"]
    rows = {name.capitalize(): rate(rates[name]) for name in ("finished", "stuck", "unjudged")}
    rows["Turns"] = f"median {turns['median']}, middle half {low}–{high}" * bool(turns["counts"])
    rows["First seat wins"] = rate(rates["first_seat"])
    for kind in ("bots", "decks"):
        if len(rates[kind]) > 1:
            rows |= {f"{kind[:-1].title()} {n} wins": rate(of) for n, of in rates[kind].items()}
    return rows


def card_table(data: Json) -> Table:
    before, cards = data.get("before"), data.get("after", data)["cards"]
    rows = []
    for name, card in cards.items():
        row = [name, str(card["played"]), rate(card["wins_when_played"])]
        if before:
            row.append(rate(before["cards"].get(name, {}).get("wins_when_played")))
        else:
            row.append(rate(card["wins_when_in_deck"]))
        rows.append(tuple(row))
    beside = "Before" if before else "Wins when in the deck"
    columns = ("Card", "Played", "Wins when played", beside)
    return Table("Cards, in the matches where only one side had them", columns, tuple(rows))
