format: 1
id: 2-1
title: Properties of Cards
text: |
  A card is a game object with these properties:

  Name - No two different cards share a name.

  Rarity - A card is Common, Uncommon or Rare.

  Type - Every card is an Action.

  Action Points - The ap that it costs to play the card.

  Set - The set to which the card belongs.

  Text - What the card does.
mechanics: |
  def card_named(name):
      return catalogue("card")[name]

  def action_points(card):
      if not card.get("action_points", "").isdigit():
          cannot_judge(f"the Action Points of {card.name} are not a whole number")
      return int(card.action_points)

  @on("check")
  def check_properties(kind, name):
      if kind == "card":
          action_points(card_named(name))
