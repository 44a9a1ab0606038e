format: 1
id: "101"
title: Obedience
attributes: {immutable: true}
text: |
  The rules bind the players as they stand at each moment. The game starts with 29 of them, numbered from 101 to 116 and from 201 to 213.

  Anyone may join the game. Its records are kept under the name Keeper, which no player may have.
rulings:
  - Letter case makes no difference to a name.
phrases:
  action:
    I (join|rejoin|register|sign up) (the game|this game|the nomic|this nomic|) (as a player|): join
    I (join|register) (the game|) (as|under the name|with the name) {by:word}: join
    I become a player: join
mechanics: |
  @on("start", order=-1)
  def list_players():
      state.setdefault("players", {})

  @action("join")
  def join(by):
      name = known_as(by)
      require(name.lower() != "keeper", "no player may be called Keeper")
      require(name not in players(), f"{name} is already a player")
      state.players.setdefault(name, {"points": 0}).playing = True
      say(f"{name} joins the game")
      emit("join", name)

  def players():
      return [name for name, player in state.players.items() if player.playing]

  def known_as(name):
      return {other.lower(): other for other in state.players}.get(name.lower(), name)

  def player_named(name):
      require(known_as(name) in players(), f"{name} is not a player")
      return known_as(name)

  def require_keeper(by):
      require(by.lower() == "keeper", f"only the Keeper may do this, not {by}")
examples:
  - name: three players
    given:
      - {by: Cleo, do: join}
      - {by: Ada, do: join}
    when: {by: Bram, do: join}
    then: len(players()) == 3
  - name: nobody joins twice
    from: three players
    when: {by: ada, do: join}
    verdict: illegal
