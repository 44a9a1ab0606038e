format: 1
id: B4
title: Recurring Grants
text: |
  The Keeper may start a recurring grant by giving it a name, an amount of a currency and a period in days, and may stop it. If no period is given, it is 7 days.

  Each time that its period has passed, a recurring grant pays its amount to each player or, if it names some, to each of those who is then a player.
rulings:
  - Periods are counted from the start of the day, in UTC, on which the grant was started, so payments are made at midnight.
reads:
  - it is {usual_days} days
phrases:
  action:
    I start (a|the) grant (called|named|) {name:word} of {amount} {currency:text} (to {to:list}|) (every {days} days|): start-grant
    I stop the grant (called|named|) {name:word}: stop-grant
mechanics: |
  @on("start")
  def list_recurring_grants():
      state.setdefault("recurring", {})

  @action("start-grant")
  def start_grant(by, name: word, amount: count, currency, to: [key("players")], *, days: count):
      require_keeper(by)
      require(name not in state.recurring, f"the grant {name} is already running: stop it first")
      days = field("days", usual_days)
      state.recurring[name] = {
          "amount": amount,
          "currency": mint(currency),
          "to": [player_named(player) for player in to],
          "days": days,
          "due": now() - now() % DAY + days * DAY,
      }
      say(f"Every {days} days, {amount} {currency} go to {', '.join(to) or 'each player'}")

  @action("stop-grant")
  def stop_grant(by, name: word):
      require_keeper(by)
      require(name in state.recurring, f"no recurring grant is called {name}")
      del state.recurring[name]
      say(f"The grant {name} stops")

  @every(DAY, start="1970-01-01")
  def pay_recurring_grants():
      if not state.recurring:
          return "idle"
      for terms in state.recurring.values():
          if terms.due <= now():
              terms.due = now() + terms.days * DAY
              for name in {name: True for name in terms.to} or state.players:
                  if is_player(name):
                      add_to_balance(known_as(name), terms.currency, terms.amount)
examples:
  - name: a grant pays once in each period
    from: two players
    given:
      - {by: =keeper, do: start-grant, name: pay, amount: 5, currency: coins}
      - {wait: 2 * usual_days * DAY}
    then: state.balances.Ada.coins == state.balances.Bram.coins == 10
  - name: a stopped grant pays no more
    from: a grant pays once in each period
    given:
      - {by: =keeper, do: stop-grant, name: pay}
      - {wait: usual_days * DAY}
    then: state.balances.Ada.coins == 10
