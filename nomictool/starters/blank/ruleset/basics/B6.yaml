format: 1
id: B6
title: Adoption
text: |
  A proposal is adopted if at least 1 player voted on it and more than 50 percent of the votes FOR and AGAINST were FOR. Otherwise it is rejected.

  An endorsement counts as whatever the endorsed player's vote counts as when the voting ends. If that leads to nobody who voted, or round in a loop, it is no vote.
rulings:
  - A player who votes ABSTAIN has voted. A vote stands even if its player then leaves.
reads:
  - at least {quorum} players
  - more than {majority} percent
mechanics: |
  def tally(id):
      ballots, votes = {}, []
      for voter, cast in state.votes.get(id, {}).items():
          vote = followed(cast, state.votes[id])
          ballots[voter] = vote if vote == cast else f"{vote or 'no vote'} ({cast})"
          if vote:
              votes.append(vote)
      ayes, noes = votes.count("FOR"), votes.count("AGAINST")
      adopted = len(votes) >= quorum and 100 * ayes > majority * (ayes + noes)
      return {"adopted": adopted, "ballots": ballots, "for": ayes, "against": noes, "quorum": quorum}

  def followed(vote, cast):
      seen = {}
      while vote and vote.startswith("ENDORSE "):
          if vote in seen:
              return None
          seen[vote] = True
          vote = cast.get(vote[len("ENDORSE "):])
      return vote
examples:
  - name: a quorum in favour adopts
    given:
      - 'state.votes.p1 = {str(voter): "FOR" for voter in range(max(quorum, 1))}'
    then: tally("p1").adopted
  - name: the bare percentage rejects
    given:
      - 'state.votes.p1 = {str(voter): "FOR" if voter < majority else "AGAINST" for voter in range(100)}'
    then: not tally("p1").adopted
  - name: endorsements are followed, and a loop is no vote
    given:
      - 'state.votes.p1 = {"a": "ENDORSE b", "b": "ENDORSE c", "c": "FOR", "d": "ENDORSE e", "e": "ENDORSE d"}'
    then: tally("p1")["for"] == 3 and tally("p1").against == 0
