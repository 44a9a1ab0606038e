format: 1
id: 3-2
title: Adoption
text: |
  A proposal is adopted if at least 2 players voted on it and more voted FOR than AGAINST. Otherwise it is rejected.
rulings: [A player who votes ABSTAIN has voted.]
reads: ["at least {quorum} (players|player)"]
mechanics: |
  def tally(id):
      votes = list(state.votes.get(id, {}).values())
      ayes, noes = votes.count("FOR"), votes.count("AGAINST")
      return {
          "adopted": len(votes) >= quorum and ayes > noes,
          "for": ayes,
          "against": noes,
          "voters": len(votes),
          "quorum": quorum,
      }
