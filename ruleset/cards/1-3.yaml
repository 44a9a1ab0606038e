format: 1
id: 1-3
title: Card Players
text: |
  Players may be Playing Cards, and at first are not. A player who is not a Card Player becomes one by enrolling. Only Card Players may buy or open packs, build decks or take part in a Battle.
rulings:
  - "\"Playing Cards\" means being a Card Player. Enrolling lasts through changes to this rule, and a Card Player cannot enrol again."
phrases:
  action:
    I (enrol|enroll) (as a Card Player|): enrol
    I become a Card Player: enrol
mechanics: |
  @on("join")
  def start_unenrolled(name, player):
      player.card_player = False

  @action("enrol")
  def enrol(by):
      require(not state.players[by].card_player, f"{by} is already a Card Player")
      state.players[by].card_player = True
      say(f"{by} is now a Card Player")

  def card_player(name):
      player = player_named(name)
      require(player.card_player, f"{name} is not a Card Player")
      return player
examples:
  - name: two Card Players
    from: two players
    given:
      - {by: Ada, do: enrol}
    when: {by: Bram, do: enrol}
    then: state.players.Bram.card_player
  - name: only Card Players buy packs
    from: two players
    when: {by: Ada, do: buy-pack, set: '=list(catalogue("set"))[0]'}
    verdict: illegal
