format: 1
id: B1
title: Players
text: |
  Anyone who is not a player may join the game, and a player may leave it.

  Whoever keeps the game's records does so under the name Keeper, which no player may have.
rulings:
  - Letter case makes no difference to a name.
  - A player who leaves keeps eir balances, and has them again if e returns.
reads:
  - under the name {keeper:text},
phrases:
  action:
    I (join|rejoin|register|sign up) (the game|this game|the nomic|this nomic|) (as a player|as a new player|): join
    I (join|register) (the game|) (as|under the name|with the name) {by:word}: join
    I become a player: join
    I (leave|quit) (the game|this game): leave
    I deregister: leave
mechanics: |
  @on("start")
  def list_players():
      state.setdefault("players", {})
      state.setdefault("spellings", {})

  @action("join")
  def join(by):
      require(not is_player(by), f"{by} is already a player")
      admit(by)

  @action("leave")
  def leave(by):
      state.players[player_named(by)].playing = False
      say(f"{by} leaves the game")

  def admit(name):
      require(name.lower() != keeper.lower(), f"no player may be called {keeper}")
      if len(state.spellings) != len(state.players):
          state.spellings = {other.lower(): other for other in state.players}
      player = known_as(name)
      state.spellings[player.lower()] = player
      state.players.setdefault(player, {}).playing = True
      say(f"{name} joins the game")

  def is_player(name):
      return state.players.get(known_as(name), {}).get("playing", False)

  def player_named(name):
      require(is_player(name), f"{name} is not a player")
      return known_as(name)

  def require_keeper(by):
      require(by.lower() == keeper.lower(), f'only "{keeper}" may do this, not {by}')

  # A player's name as it was first spelt. The spellings spare a search, unless they are out of step.
  def known_as(name):
      first = state.spellings.get(name.lower())
      if name in state.players or (not first and len(state.spellings) == len(state.players)):
          return name
      return first if first in state.players else spelt(name, state.players)

  def spelt(name, known):
      if name not in known:
          for other in known:
              if other.lower() == name.lower():
                  return other
      return name
examples:
  - name: two players
    given:
      - {by: Ada, do: join}
    when: {by: Bram, do: join}
    then: is_player("Ada") and is_player("Bram")
  - name: nobody joins twice
    from: two players
    when: {by: ada, do: join}
    verdict: illegal
  - name: a player may leave
    from: two players
    when: {by: Ada, do: leave}
    then: not is_player("Ada")
