format: 1
id: "113"
title: Quitting
attributes: {immutable: true}
text: |
  A player may always leave the game. No penalty may be worse than losing, as the one who would suffer it sees the matter.
rulings:
  - A player who returns has the score with which e left.
phrases:
  action:
    I (leave|quit|forfeit|resign from) (the game|this game): leave
    I (resign|forfeit|deregister): leave
mechanics: |
  @action("leave")
  def leave(by):
      name = player_named(by)
      state.players[name].playing = False
      say(f"{name} leaves the game")
      emit("leave", name)
