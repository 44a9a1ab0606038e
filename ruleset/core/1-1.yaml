format: 1
id: 1-1
title: Joining
text: |
  Anyone who is not a player may join the game. A new player has 100 Genechips. Only players may take other actions.
reads: ["has {starting_genechips} Genechips"]
phrases:
  action:
    I (join|register) (the game|as a player|): join
    I (join|register) (the game|) (as|under the name) {by:word}: join
mechanics: |
  @on("start")
  def list_players():
      state.setdefault("players", {})

  @action("join")
  def join(by):
      require(by not in state.players, f"{by} is already a player")
      state.players[by] = {"genechips": starting_genechips}
      emit("join", by, state.players[by])
      say(f"{by} joins, with {starting_genechips} Genechips")

  @on("action")
  def only_players_act(by, name):
      require(by in state.players or name == "join", f"{by} is not a player")

  def player_named(name):
      require(name in state.players, f"{name} is not a player")
      return state.players[name]
examples:
  - name: two players
    given:
      - {by: Ada, do: join}
    when: {by: Bram, do: join}
    then: state.players.Bram.genechips == starting_genechips
  - name: nobody joins twice
    from: two players
    when: {by: Ada, do: join}
    verdict: illegal
  - name: only players act
    from: two players
    when: {by: Cleo, do: give, to: Ada, amount: 1}
    verdict: illegal
