format: 1
id: 1-2
title: Genechips
text: |
  A player may give a positive whole number of eir Genechips to another player. Nobody may give or spend more Genechips than e has.
phrases:
  action:
    I (give|pay|transfer) {amount} Genechips to {to:text}: give
    I (give|pay) {to:text} {amount} Genechips: give
mechanics: |
  @action("give")
  def give_genechips(by, to: key("players"), amount: count):
      receiver = player_named(to)
      require(to != by, "Genechips can only be given to another player")
      spend(by, amount)
      say(f"{to}'s Genechips: {receiver.genechips} → {receiver.genechips + amount}")
      receiver.genechips += amount

  def spend(name, amount):
      held = state.players[name].genechips
      require(amount <= held, f"{name} needs {amount} Genechips, and has {held}")
      state.players[name].genechips = held - amount
      say(f"{name}'s Genechips: {held} → {held - amount}")
examples:
  - name: a gift moves Genechips
    from: two players
    when: {by: Ada, do: give, to: Bram, amount: 1}
    then:
      - state.players.Ada.genechips == starting_genechips - 1
      - state.players.Bram.genechips == starting_genechips + 1
  - name: nobody gives more than e has
    from: two players
    when: {by: Ada, do: give, to: Bram, amount: =starting_genechips + 1}
    verdict: illegal
