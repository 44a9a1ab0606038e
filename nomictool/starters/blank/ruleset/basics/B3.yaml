format: 1
id: B3
title: Transfers
text: |
  A player may transfer an amount of a currency to another player.
phrases:
  action:
    I (transfer|pay|give|send) {amount} (of my|) ({currency:text}|) to {to:text}: transfer
    I (transfer|pay|give|send) (to|) {to:text} {amount} ({currency:text}|): transfer
mechanics: |
  @action("transfer")
  def transfer(by, to: key("players"), amount: count, currency, *, why):
      giver, receiver, currency = player_named(by), player_named(to), currency_named(currency)
      require(giver != receiver, "a transfer goes to another player")
      add_to_balance(giver, currency, -amount)
      add_to_balance(receiver, currency, amount)
examples:
  - name: a transfer moves coins
    from: Ada has ten coins
    when: {by: Ada, do: transfer, to: Bram, amount: 4, currency: coins}
    then: state.balances.Ada.coins == 6 and state.balances.Bram.coins == 4
  - name: nobody transfers to emself
    from: Ada has ten coins
    when: {by: Ada, do: transfer, to: Ada, amount: 4, currency: coins}
    verdict: illegal
