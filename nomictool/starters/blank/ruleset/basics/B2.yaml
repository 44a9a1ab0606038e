format: 1
id: B2
title: Currencies
text: |
  Each player has a balance, a whole number, in each currency. A currency exists from the first time that the Keeper opens or grants a balance in it. No balance may fall below 0.

  The Keeper may open a player's balance in a currency at any amount, unless it has been opened or has changed before. Someone who has never been a player thereby becomes one.

  The Keeper may grant an amount of a currency to a player, or take one from em.
reads:
  - below {least_balance}
phrases:
  action:
    I grant {to:text} {amount} {currency:text}: grant
    I grant {amount} {currency:text} to {to:text}: grant
    I take {amount} {currency:text} from {from_:text}: take
    I open a balance of {amount} {currency:text} for {player:text}: open-balance
mechanics: |
  @on("start")
  def list_currencies():
      state.setdefault("currencies", [])
      state.setdefault("balances", {})

  @action("open-balance")
  def open_balance(by, player: key("players"), currency, amount: number):
      require_keeper(by)
      if known_as(player) not in state.players:
          admit(player)
      player, currency = player_named(player), mint(currency)
      require(
          currency not in state.balances.get(player, {}),
          f"{player} already has a balance of {currency}",
      )
      add_to_balance(player, currency, amount)

  @action("grant")
  def grant(by, to: key("players"), amount: count, currency, *, why):
      require_keeper(by)
      add_to_balance(player_named(to), mint(currency), amount)

  @action("take")
  def take(by, from_: key("players"), amount: count, currency, *, why):
      require_keeper(by)
      add_to_balance(player_named(from_), currency_named(currency), -amount)

  def mint(currency):
      currency = spelt(currency, state.currencies)
      if currency not in state.currencies:
          state.currencies.append(currency)
          say(f"There is a new currency: {currency}")
      return currency

  def currency_named(currency):
      currency = spelt(currency, state.currencies)
      require(
          currency in state.currencies,
          f"there is no currency {currency}; there are: {', '.join(state.currencies) or 'none'}",
      )
      return currency

  def add_to_balance(player, currency, amount):
      balances = state.balances.setdefault(player, {})
      held = balances.get(currency, 0)
      require(
          amount >= 0 or held + amount >= least_balance,
          f"{player}'s {currency} would fall from {held} to {held + amount}",
      )
      balances[currency] = held + amount
      say(f"{player}'s {currency}: {held} → {held + amount}")
examples:
  - name: Ada has ten coins
    from: two players
    when: {by: =keeper, do: open-balance, player: Ada, currency: coins, amount: 10}
    then: state.balances.Ada.coins == 10
  - name: a balance is opened once
    from: Ada has ten coins
    when: {by: =keeper, do: open-balance, player: Ada, currency: Coins, amount: 10}
    verdict: illegal
  - name: a grant adds to a balance
    from: Ada has ten coins
    when: {by: =keeper, do: grant, to: Ada, amount: 5, currency: coins}
    then: state.balances.Ada.coins == 15
  - name: only the Keeper grants
    from: two players
    when: {by: Ada, do: grant, to: Ada, amount: 5, currency: coins}
    verdict: illegal
    cites: basics/B1
  - name: a balance falls only so far
    from: Ada has ten coins
    when: {by: =keeper, do: take, from: Ada, amount: =11 - least_balance, currency: coins}
    verdict: illegal
