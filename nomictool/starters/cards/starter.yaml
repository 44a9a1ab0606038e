# This starter's folders stand at the top of the repository, and the wheel brings them here.
format: 1
files:  # beside ruleset/, at version 1
  - proposals/p86.yaml
  - proposals/p87.yaml
  - proposals/p88.yaml
  - gamestate/journal.yaml
demo:
  apply: p88
  at: 2005-06-01T00:00:00Z
  play: demo.yaml
  simulate: sprint.txt
  games: 16
  try:
    - state
    - diff 1 2
    - show cards/7-6
    - whatif --without p88
