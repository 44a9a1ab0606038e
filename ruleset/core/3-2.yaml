format: 1
id: 3-2
title: Adoption
text: |
  A proposal is adopted if at least 2 players voted on it and more voted FOR than AGAINST. Otherwise it is rejected.
rulings: [A player who votes ABSTAIN has voted.]
reads: ["at least {quorum} players"]
mechanics: |
  def tally(id):
      ballots = state.votes.get(id, {})
      votes = list(ballots.values())
      ayes, noes = votes.count("FOR"), votes.count("AGAINST")
      adopted = len(votes) >= quorum and ayes > noes
      return {"adopted": adopted, "ballots": ballots, "for": ayes, "against": noes, "quorum": quorum}
examples:
  - name: a quorum in favour adopts
    given:
      - 'state.votes.p1 = {str(voter): "FOR" for voter in range(quorum)}'
    then: tally("p1").adopted
  - name: too few votes reject
    given:
      - 'state.votes.p1 = {str(voter): "FOR" for voter in range(quorum - 1)}'
    then: not tally("p1").adopted
  - name: a tie rejects
    given:
      - 'state.votes.p1 = {"Ada": "FOR", "Bram": "AGAINST"}'
    then: not tally("p1").adopted
