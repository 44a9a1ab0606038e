"""Playing the cards game in tests: a journal that grows one action at a time."""

from datetime import UTC, datetime, timedelta

from playing import last_verdict

ENGINE, LASER, SHIELD = "Basic Engine", "Basic Laser", "Basic Shield"
CORE, REVERSE, PART = "Basic Energy Core", "Reverse Engine", "Multipurpose Part #636"


def card_text(name, text, type="Action", subtype="action", ap=0, set="Gamma Edition"):
    """A card as a proposal writes it."""
    properties = {"Rarity": 0, "Type": type, "Subtype": subtype, "Action Points": ap, "Set": set}
    body = "".join(f"{key} - {value}\n\n" for key, value in properties.items())
    order = f"Create cards for {set} with the given properties:"
    return f'{order}\n\n"{name}" - {{{{\n{body}Text - {text}\n}}}}'


def enact(game, *orders, number=90, at="2005-09-01T00:00:00Z"):
    """Propose and apply plain English. Gives the warnings."""
    file = game.folder.parent / f"p{number}.txt"
    head = f"Proposal {number}/0: Changes\nA Standard Proposal by Ada"
    file.write_text("\n\n".join((head, *orders)) + "\n", encoding="utf-8")
    game.propose(file)
    return game.apply(f"p{number}", at=at)["warnings"]


class Table:
    """Ada, Bram and Cleo have joined and enrolled."""

    def __init__(self, game, folder, start="2005-10-01"):
        self.game, self.file, self.entries = game, folder / "play.yaml", []
        self.time = datetime.fromisoformat(start).replace(tzinfo=UTC)
        for name in ("Ada", "Bram", "Cleo"):
            self.do(name, "join").do(name, "enrol")

    def do(self, by, action, **fields):
        self.time += timedelta(seconds=1)
        fields = {name.rstrip("_"): value for name, value in fields.items()}
        self.entries.append({"at": self.time.isoformat(), "by": by, "do": action, **fields})
        return self

    def wait(self, days):
        self.time += timedelta(days=days)
        return self

    def put(self, *path, **values):
        for key, value in values.items():
            self.do("Ada", "keeper/set", path=[*path, key], value=value, why="to set the scene")
        return self

    def seat(self, name, **values):
        return self.put("matches", "m1", "seats", name, **values)

    def build(self, name, cards, deck="first"):
        return self.put("players", name, library=cards).do(
            name, "build-deck", deck=deck, cards=cards
        )

    def begin(self, *players, match="m1", deck="first", hand=5):
        decks, picks = [deck] * len(players), [ENGINE] * hand * len(players)
        return self.do(players[0], "begin", match=match, players=players, decks=decks, picks=picks)

    def race(self, *players):
        """A Race of engines, in Ada's Main Phase."""
        players = players or ("Ada", "Bram")
        for name in players:
            self.build(name, {ENGINE: 20})
        return self.begin(*players).start("Ada")

    def start(self, by):
        return self.do(by, "start-turn", match="m1", picks=[ENGINE])

    def end(self, by, **fields):
        return self.do(by, "end-turn", match="m1", **fields)

    def play(self, by, card, **fields):
        return self.do(by, "play", match="m1", card=card, **fields)

    def use(self, by, card, slot, ability, **fields):
        return self.do(by, "use", match="m1", card=card, slot=slot, ability=ability, **fields)

    def verdict(self):
        return last_verdict(self.game, self.file, self.entries)

    def state(self):
        assert self.verdict() == "legal"
        return self.game.state(journal=self.file)

    def seats(self, *keys):
        """One or more values of each player in the Race."""
        seats = self.state()["matches"]["m1"]["seats"].values()
        return [seat[keys[0]] if len(keys) == 1 else tuple(map(seat.get, keys)) for seat in seats]
