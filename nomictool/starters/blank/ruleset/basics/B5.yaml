format: 1
id: B5
title: Voting
text: |
  A player may vote FOR, AGAINST or ABSTAIN on a pending proposal. Only eir latest vote counts.
reads:
  - may vote {choices:list} on
mechanics: |
  @on("start")
  def list_votes():
      state.setdefault("votes", {})

  @action("vote")
  def cast_vote(by, proposal_: word, vote: word):
      voter, motion = player_named(by), proposal(proposal_)
      require(motion and motion.pending, f"{proposal_} is not a pending proposal")
      allowed = [choice.upper() for choice in choices]
      require(vote.upper() in allowed, f"a vote is one of {', '.join(allowed)}")
      state.votes.setdefault(motion.id, {})[voter] = vote.upper()
      say(f"{voter} votes {vote.upper()} on {motion.id}")
examples:
  - name: a second vote replaces the first
    from: two players
    given:
      - {by: Bram, do: vote, proposal: example, vote: "=choices[0]"}
      - {by: Bram, do: vote, proposal: example, vote: "=choices[1]"}
    then: list(state.votes.example.values()) == [choices[1].upper()]
  - name: a vote needs a pending proposal
    from: two players
    when: {by: Ada, do: vote, proposal: none, vote: FOR}
    verdict: illegal
