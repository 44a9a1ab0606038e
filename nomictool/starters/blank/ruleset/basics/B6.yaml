format: 1
id: B6
title: Adoption
text: |
  A proposal is adopted if at least 1 player voted on it and more than 50 percent of the votes FOR and AGAINST were FOR. Otherwise it is rejected.
rulings:
  - A player who votes ABSTAIN has voted. A vote stands even if its player then leaves.
reads:
  - at least {quorum} players
  - more than {majority} percent
mechanics: |
  def tally(id):
      ballots = state.votes.get(id, {})
      votes = list(ballots.values())
      ayes, noes = votes.count("FOR"), votes.count("AGAINST")
      adopted = len(votes) >= quorum and 100 * ayes > majority * (ayes + noes)
      return {"adopted": adopted, "ballots": ballots, "for": ayes, "against": noes, "quorum": quorum}
examples:
  - name: a quorum in favour adopts
    given:
      - 'state.votes.p1 = {str(voter): "FOR" for voter in range(max(quorum, 1))}'
    then: tally("p1").adopted
  - name: the bare percentage rejects
    given:
      - 'state.votes.p1 = {str(voter): "FOR" if voter < majority else "AGAINST" for voter in range(100)}'
    then: not tally("p1").adopted
