format: 1
id: "203"
title: Adoption
text: |
  Adopting a proposal takes a unanimous vote of the players.

  Once 2 full circuits have passed, and for as long as the paragraph above has never been amended, a simple majority is enough.
rulings:
  - A share such as two thirds is reached by exactly that share. A majority is more than half.
reads:
  - "{adoption:whole adoption}"
phrases:
  adoption:
    "{first:need} (. {later:later need}|)": terms
  later need:
    "(once|after|when) {circuits} (full|complete|) circuits (of turns|) have passed, and for as long as the paragraph above has never been amended, {need:need}": later
  need:
    "(adopting {what:motion}|(the|) adoption (of {what:motion}|)|{what:motion}) (take|takes|need|needs|require|requires) (only|) {share:share} (to pass|to be adopted|for adoption|)": need
    "{what:motion} {how:adopted} (by|with|on) {share:share}": need
    "{what:motion} {how:adopted} (if|when|only if|if and only if) {share:share} (vote|votes|voted|are|is) (for|for it|yes|in favour|in favor|in favour of it|in favor of it|in its favour|in its favor|to adopt it)": need
    "{what:motion} {how:adopted} (if|when|only if|if and only if) (it (has|gets|wins|receives)|the vote is) {share:share}": need
    "{share:share} (is|are) (enough|sufficient|needed|required) (to (adopt|pass) {what:motion}|for adoption|)": need
  motion:
    (a|each|every|any|all|) (proposal|proposals|rule-change|rule-changes|rule change|rule changes): motion
  adopted:
    ((is|are|shall be) (adopted|passed)|pass|passes): adopted
  share:
    (the (votes|support|approval|consent) of|) {part:portion} (vote|votes|consent|approval|) (of|among|) (all|all of|) (the|) (eligible|) (players|player|voters|voter|) (in favour|in favor|): of_players
    "{part:portion} (vote|) of (all|) (the|) (votes|votes cast|those voting|players who vote) (in favour|in favor|)": of_votes
    more (votes|votes for|votes for it|votes in favour|votes in favor) than (votes|) against (it|): outnumber
  portion:
    (a unanimous|unanimous|unanimity|all|every): everyone
    (most|(a|the|) (simple|plain|bare|) majority): majority
    (a|) (majority of|) (at least|no less than|no fewer than|) {part:fraction} (or more|) (majority|supermajority|): at_least
    (more than|over) {part:fraction}: more_than
  fraction:
    (half|one half|one-half|1/2): 1/2
    (one third|one-third|a third|1/3): 1/3
    (two thirds|two-thirds|2/3|⅔): 2/3
    (three quarters|three-quarters|three fourths|three-fourths|3/4|¾): 3/4
    (three fifths|three-fifths|3/5): 3/5
    (four fifths|four-fifths|4/5): 4/5
    "{n} (percent|per cent|%)": percent
mechanics: |
  @on("start")
  def watch_first_paragraph():
      words = " ".join(adoption.split("\n\n")[0].split())
      watched = state.setdefault("adoption", {"words": words, "amended": False})
      watched.amended = watched.amended or words != watched.words

  def share_needed():
      terms = parse("adoption", adoption)
      if not terms:
          cannot_judge("its text does not say, in words that its mechanics know, what adoption takes")
      later = terms.get("later")
      if later and not state.adoption.amended and state.turn.circuits >= later.circuits:
          return later.need.share
      return terms.first.share

  # Other rules may add a share that is needed, or a reason to wait.
  def tally(id):
      motion, count = proposal(id, changes=True), {"needs": [share_needed()], "waiting": []}
      emit("count", motion, count)
      votes = count_votes(id)
      adopted = votes.ayes > 0 and all(perform(share, votes) for share in count.needs)
      if adopted and not count.waiting:
          emit("enact", motion)
      return {
          "adopted": adopted,
          "waiting": "; ".join(count.waiting),
          "ballots": ballots(id),
          "for": votes.ayes,
          "against": votes.noes,
          "needs": " and ".join({share.text: True for share in count.needs}),
      }

  def of_players(votes, part):
      return perform(part, votes.ayes, votes.possible)

  def of_votes(votes, part):
      return perform(part, votes.ayes, votes.ayes + votes.noes)

  def outnumber(votes):
      return votes.ayes > votes.noes

  def everyone(ayes, total):
      return ayes == total

  def majority(ayes, total):
      return 2 * ayes > total

  def at_least(ayes, total, part):
      return margin(ayes, total, part) >= 0

  def more_than(ayes, total, part):
      return margin(ayes, total, part) > 0

  def margin(ayes, total, part):
      above, below = (part.n, 100) if part.phrase == "percent" else part.phrase.split("/")
      return ayes * int(below) - total * int(above)
