format: 1
id: 1-2
title: Libraries
text: |
  Each player has a library, which holds the cards that e owns. A library starts empty.
rulings: [A library includes the copies that are in its owner's decks.]
mechanics: |
  @on("join")
  def start_library(name, player):
      player.library = {}

  # A library, a deck and a hand each count the copies of a card, and leave out those with none.
  def add_copies(pile, name, copies):
      total = pile.get(name, 0) + copies
      if total:
          pile[name] = total
      else:
          pile.pop(name, None)

  def listed(pile):
      return ", ".join(f"{copies} {name}" for name, copies in pile.items()) or "nothing"
