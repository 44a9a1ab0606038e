"""The results of self-play as one page that needs no other file."""

from __future__ import annotations

from collections import Counter
from math import ceil
from pathlib import Path

from markupsafe import Markup

from nomictool.publish.html import html_safe, html_templates
from nomictool.publish.simulation.summary import Json, card_table, rate, sides, summary_table

_HERE = Path(__file__).parent
_STYLE = _HERE.parent / "site/static/site.css"
_BARS = 24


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
