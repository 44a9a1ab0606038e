"""The blank starter finds a player under any spelling, without searching the players."""

from playing import run


def test_a_name_is_matched_in_any_case_even_after_the_keeper_adds_a_player(tmp_path):
    run("init", game := tmp_path / "game", "--from", "blank")
    run("record", "--by", "Ada", "join", game=game)
    run("set", "players.Bram", "{playing: true}", "--why", "Joined by post", game=game)
    for name, action in (("ADA", "leave"), ("bram", "leave"), ("Cleo", "join"), ("BRAM", "join")):
        run("record", "--by", name, action, game=game)
    players = run("state", "--json", game=game).json["players"]
    playing = {name: player["playing"] for name, player in players.items()}
    assert playing == {"Ada": False, "Bram": True, "Cleo": True}
