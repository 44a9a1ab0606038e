format: 1
id: "104"
title: Votes Decide
attributes: {immutable: true}
text: |
  Every proposal that is properly made is put to a vote, in which a player votes FOR or AGAINST it. Nothing but the votes can adopt it.
rulings:
  - A player may change eir vote until the votes are counted.
  - If the outcome of a vote is overruled, the points that it gave or cost are worked out afresh. Throws stand.
reads:
  - a player votes {choices:list} it
phrases:
  vote:
    (yes|aye|yea|in favour|in favor|in favour of|in favor of): FOR
    (no|nay): AGAINST
mechanics: |
  @on("start")
  def list_votes():
      state.setdefault("votes", {})
      state.setdefault("decided", {})

  @action("vote")
  def cast_vote(by, vote: word, *, proposal_: word):
      voter, name = player_named(by), field("proposal")
      vote = {"yes": "FOR", "no": "AGAINST"}.get(vote, vote.upper())
      motion = proposal(name) or proposal(f"p{name}")
      require(motion and motion.pending, f"{name} is not a pending proposal")
      require(vote in [choice.upper() for choice in choices], f"a vote is {' or '.join(choices)}")
      state.votes.setdefault(motion.id, {})[voter] = vote
      say(f"{voter} votes {vote} on {motion.id}")

  def ballots(id):
      return {voter: vote for voter, vote in state.votes.get(id, {}).items() if voter in players()}

  # Each rule that scores a vote adds to `points`.
  @action("proposal-decided")
  def decide(by, proposal_: word, outcome: word):
      require_keeper(by)
      require(proposal(proposal_), f"there is no proposal {proposal_}")
      points = {name: 0 for name in state.players}
      author = author_of(proposal(proposal_))
      emit("decided", proposal_, author, outcome, points)
      before = state.decided.get(proposal_, {"points": {}}).points
      state.decided[proposal_] = {"outcome": outcome, "author": author, "points": points}
      add_points({name: n - before.get(name, 0) for name, n in points.items()})

  def author_of(motion):
      if motion.id in state.decided:
          return state.decided[motion.id].author
      return known_as(motion.author or state.turn.player or "")
examples:
  - name: Bram alone is against
    from: three players
    given:
      - {by: Ada, do: vote, proposal: example, vote: FOR}
      - {by: Bram, do: vote, proposal: example, vote: AGAINST}
    when: {by: Cleo, do: vote, proposal: example, vote: FOR}
    then: 'ballots("example") == {"Ada": "FOR", "Bram": "AGAINST", "Cleo": "FOR"}'
