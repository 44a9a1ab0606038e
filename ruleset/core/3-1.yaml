format: 1
id: 3-1
title: Voting
text: |
  A player may vote FOR, AGAINST or ABSTAIN on a pending proposal. Only eir latest vote counts.
reads: ["may vote {choices:list} on"]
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
examples:
  - name: only the latest vote counts
    from: two players
    given:
      - {by: Ada, do: vote, proposal: example, vote: "=choices[0]"}
    when: {by: Ada, do: vote, proposal: example, vote: "=choices[-1]"}
    then: state.votes.example.Ada == choices[-1].upper()
  - name: a vote needs a pending proposal
    from: two players
    when: {by: Ada, do: vote, proposal: p86, vote: FOR}
    verdict: illegal
