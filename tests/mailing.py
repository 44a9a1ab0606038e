"""A small game with players and pending proposals, and mail for it."""

import json
from itertools import count

from nomictool import Game

TITLES = {
    "p11": "Harbour Dues",
    "p12": "Quiet Sundays",
    "p13": "Against Hoarding",
    "p14": "If Only",
}
_ids = count(1)


def fill(folder):
    """Gives a blank game its players and proposals."""
    game = Game(folder)
    (folder / "gamestate").mkdir(exist_ok=True)
    (folder / "proposals").mkdir(exist_ok=True)
    opening = "- {at: 2020-01-01, by: Keeper, do: open-balance, currency: coins, "
    opening += "amount: 100, player: %s}\n"
    (folder / "gamestate/start.yaml").write_text(
        "".join(opening % name for name in ("Ada", "Bram", "Cleo"))
    )
    for name, title in TITLES.items():
        steps = [{"enact": {"book": "basics", "title": title}, "text": "Nothing happens."}]
        data = {"id": name, "title": title, "submitted": "2020-03-01", "steps": steps}
        (file := folder.with_name(f"{name}.yaml")).write_text(json.dumps(data))
        game.propose(file)


def mail(body, sender="Ada <ada@example.org>", day=3, subject="This week"):
    head = f"From: {sender}\nDate: {day} Mar 2020 10:00:00 +0100\nSubject: {subject}\n"
    return (
        f"From list Tue Mar  3 10:00:00 2020\n{head}Message-ID: <m{next(_ids)}@x.org>\n\n{body}\n\n"
    )


def gist(found):
    def one(entry):
        keys = (
            ("proposal", "vote", "endorse")
            if entry["do"] == "vote"
            else ("do", "proposal", "to", "amount", "currency")
        )
        return " ".join(str(entry[key]) for key in keys if key in entry).removeprefix("p")

    proposals = [f"proposal {proposal['title']}" for proposal in found["proposals"]]
    return [*map(one, found["entries"]), *proposals, *"?" * len(found["questions"])]
