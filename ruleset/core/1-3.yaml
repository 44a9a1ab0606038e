format: 1
id: 1-3
title: Titles
text: |
  The first player to join is the Keeper. The Keeper may award a title to a player, which takes it from its former holder.

  The title of Duel Master is earned in Duels, never in a Battle.
rulings:
  - The Keeper may award any title, Duel Master included, to any player, emself included. Keeper is not itself a title.
  - Letter case makes no difference to a title.
phrases:
  action:
    I award the title (of|) {title:text} to {to:text}: award
mechanics: |
  @on("start")
  def list_titles():
      state.setdefault("titles", {})

  @on("join")
  def first_is_keeper(name, player):
      state.setdefault("keeper", name)

  @action("award")
  def award(by, title, to: key("players")):
      require(by == state.keeper, f"only the Keeper, {state.keeper}, may award a title")
      player_named(to)
      state.titles[title_spelling(title)] = to
      say(f"{to} now holds the title {title}")

  def holds_title(name, title):
      return state.titles.get(title_spelling(title)) == name

  def title_spelling(title):
      for known in state.titles:
          if known.lower() == title.lower():
              return known
      return title
examples:
  - name: an award takes a title from its holder
    from: two players
    given:
      - {by: Ada, do: award, title: Scribe, to: Ada}
    when: {by: Ada, do: award, title: scribe, to: Bram}
    then: holds_title("Bram", "Scribe") and not holds_title("Ada", "Scribe")
  - name: only the Keeper awards titles
    from: two players
    when: {by: Bram, do: award, title: Scribe, to: Bram}
    verdict: illegal
