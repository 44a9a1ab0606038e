"""The results of self-play, from their JSON: as tables, and as a page that needs no other file."""

from __future__ import annotations

from collections import Counter
from math import ceil
from pathlib import Path
from typing import Any

from markupsafe import Markup

from nomictool.publish.html import html_safe, html_templates
from nomictool.publish.tables import Table

Json = dict[str, Any]
_HERE = Path(__file__).parent
_STYLE = _HERE.parent / "site/static/site.css"
_BARS = 24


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


def simulation_page(title: str, data: Json) -> str:
    templates = html_templates(_HERE, _shown)
    series = sides(data)
    last = data.get("after", data)
    return templates.get_template("page.html").render(
        title=title,
        style=Markup(_STYLE.read_text(encoding="utf-8")),
        data=data,
        sides=series,
        summary=summary_table(data),
        card_table=card_table(data),
        lengths=_lengths(series),
        cards=sorted(
            last["cards"], key=lambda c: -(last["cards"][c]["wins_when_played"]["rate"] or 0)
        ),
        courses=[_course(name, bands) for name, bands in last["course"].items()],
        decks=list(last["wins_by_deck"]),
        pairs={
            name: {(pair["deck"], pair["against"]): pair for pair in side["deck_against_deck"]}
            for name, side in series.items()
        },
        rate=rate,
    )


def _shown(value: object) -> object:
    if type(value) is float:
        return f"{value:.1f}".removesuffix(".0")
    return html_safe(value)


def _lengths(series: dict[str, Json]) -> Json:
    """The finished matches in bars of equal width."""
    longest = max((t for side in series.values() for t, _ in side["turns"]["counts"]), default=0)
    width = 2 * (longest // (2 * _BARS) + 1)  # even, as the seats alternate
    bars = [Counter[int]() for _ in series]
    for counted, side in zip(bars, series.values(), strict=True):
        for turns, count in side["turns"]["counts"]:
            counted[turns // width] += count
    highest = max((count for counted in bars for count in counted.values()), default=1)
    return {"bars": bars, "width": width, "count": longest // width + 1, "top": _round_up(highest)}


def _course(title: str, bands: Json) -> Json:
    points = [point for band in bands.values() for point in band]
    low, high = min(0, *(point[1] for point in points)), max(point[3] for point in points)
    last = max(1, *(point[0] for point in points))
    return {"title": title, "bands": bands, "low": low, "span": _round_up(high - low), "last": last}


def _round_up(value: float) -> int:
    """To a number with whole quarters."""
    return max(4 * ceil(value / 4), 4)
