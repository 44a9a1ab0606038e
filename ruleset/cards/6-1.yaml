format: 1
id: 6-1
title: Booster Packs
text: |
  A Card Player may buy a booster pack of a set for 5 Genechips. Opening a booster pack destroys it and adds 10 random cards of its set to its owner's library.
reads: ["for {pack_price} Genechips", "adds {pack_size} random"]
phrases:
  action:
    I buy (a|one) (booster pack|booster|pack) of {set:text}: buy-pack
    I buy (a|an|one) {set:text} (booster pack|booster|pack): buy-pack
    I open (a|one|my) (booster pack|booster|pack) of {set:text}: open-pack
mechanics: |
  @on("join")
  def start_without_packs(name, player):
      player.packs = {}
      player.bought = {}  # every pack ever bought, opened or not

  @action("buy-pack")
  def buy_pack(by, set: entry("set")):
      buyer = card_player(by)
      require(set in catalogue("set"), f"there is no set called {set}")
      say(f"{by} buys a booster pack of {set}")
      spend(by, pack_price)
      add_copies(buyer.packs, set, 1)
      add_copies(buyer.bought, set, 1)

  @action("open-pack")
  def open_pack(by, set: entry("set")):
      owner = card_player(by)
      require(set in owner.packs, f"{by} has no booster pack of {set}")
      add_copies(owner.packs, set, -1)
      cards = {card: 1 for card in cards_of(set)}
      found = [pick(cards) for each in range(pack_size)]
      for card in found:
          add_copies(owner.library, card, 1)
      say(f"{by} opens a booster pack of {set}: {', '.join(found)}")
examples:
  - name: a pack costs its price
    from: two Card Players
    when: {by: Ada, do: buy-pack, set: '=list(catalogue("set"))[0]'}
    then: state.players.Ada.genechips == starting_genechips - pack_price
  - name: opening a pack destroys it and adds its cards
    from: a pack costs its price
    when: {by: Ada, do: open-pack, set: '=list(catalogue("set"))[0]'}
    then:
      - not state.players.Ada.packs
      - sum(state.players.Ada.library.values()) == pack_size
