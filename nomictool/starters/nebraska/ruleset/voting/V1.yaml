format: 1
id: V1
title: Adoption
text: |
  Anyone may vote FOR, AGAINST or ABSTAIN on a pending proposal, and only eir latest vote counts. A proposal is adopted if at least 2 people voted on it and more voted FOR than AGAINST. Otherwise it is rejected.
rulings: [Someone who votes ABSTAIN has voted.]
reads:
  - may vote {choices:list} on
  - at least {quorum} people
mechanics: |
  @on("start")
  def list_votes():
      state.setdefault("votes", {})

  @action("vote")
  def cast_vote(by, proposal_: word, vote: word):
      motion = proposal(proposal_) or proposal(f"p{proposal_}")
      require(motion, f"there is no proposal {proposal_}")
      require(motion.pending, f"{motion.id} is not pending")
      allowed = [choice.upper() for choice in choices]
      require(vote.upper() in allowed, f"a vote is one of {', '.join(allowed)}")
      state.votes.setdefault(motion.id, {})[by] = vote.upper()
      say(f"{by} votes {vote.upper()} on {motion.id}")

  def tally(id):
      ballots = state.votes.get(id, {})
      ayes, noes = ballots.values().count("FOR"), ballots.values().count("AGAINST")
      adopted = len(ballots) >= quorum and ayes > noes
      return {"adopted": adopted, "ballots": ballots, "for": ayes, "against": noes, "quorum": quorum}
examples:
  - name: a quorum in favour adopts
    given:
      - 'state.votes.p0 = {str(voter): "FOR" for voter in range(quorum)}'
    then: tally("p0").adopted
  - name: too few votes reject
    given:
      - 'state.votes.p0 = {str(voter): "FOR" for voter in range(quorum - 1)}'
    then: not tally("p0").adopted
  - name: a vote needs a pending proposal
    when: {by: Ada, do: vote, proposal: p1, vote: FOR}
    verdict: illegal
