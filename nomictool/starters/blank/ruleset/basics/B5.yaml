format: 1
id: B5
title: Voting
text: |
  A player may vote FOR, AGAINST or ABSTAIN on a pending proposal. Only eir latest vote counts.

  E may instead ENDORSE a player, and may retract eir vote while the proposal is pending.
reads:
  - may vote {choices:list} on
phrases:
  vote:
    (aye|in favour of|in favor of): FOR
    nay: AGAINST
    an endorsement of: ENDORSE
mechanics: |
  @on("start")
  def list_votes():
      state.setdefault("votes", {})

  @action("vote")
  def cast_vote(by, proposal_: word, vote: word, endorse: key("players") = None):
      voter, id, vote = player_named(by), open_to_votes(proposal_), vote.upper()
      allowed = [choice.upper() for choice in choices] + ["ENDORSE"]
      require(vote in allowed, f"a vote is one of {', '.join(allowed)}")
      require(bool(endorse) == (vote == "ENDORSE"), "vote=ENDORSE and endorse=NAME go together")
      if endorse:
          vote = f"ENDORSE {player_named(endorse)}"
      state.votes.setdefault(id, {})[voter] = vote
      say(f"{voter} votes {vote} on {id}")

  @action("retract-vote")
  def retract_vote(by, proposal_: word):
      voter, id = player_named(by), open_to_votes(proposal_)
      require(voter in state.votes.get(id, {}), f"{voter} has no vote on {id}")
      del state.votes[id][voter]
      say(f"{voter} retracts eir vote on {id}")

  def open_to_votes(name):
      motion = proposal(name) or proposal(f"p{name}")
      require(motion and motion.pending, f"{name} is not a pending proposal")
      return motion.id
examples:
  - name: a second vote replaces the first
    from: two players
    given:
      - {by: Bram, do: vote, proposal: example, vote: "=choices[0]"}
      - {by: Bram, do: vote, proposal: example, vote: "=choices[1]"}
    then: list(state.votes.example.values()) == [choices[1].upper()]
  - name: a vote may be retracted
    from: a second vote replaces the first
    when: {by: Bram, do: retract-vote, proposal: example}
    then: not state.votes.example
  - name: a vote needs a pending proposal
    from: two players
    when: {by: Ada, do: vote, proposal: none, vote: FOR}
    verdict: illegal
