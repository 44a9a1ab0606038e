format: 1
id: "207"
title: One Vote Each
text: |
  Each player has one vote, no more and no less.
mechanics: |
  def count_votes(id):
      cast = list(ballots(id).values())
      return {"ayes": cast.count("FOR"), "noes": cast.count("AGAINST"), "possible": len(players())}
