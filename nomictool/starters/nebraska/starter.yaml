format: 1
files:  # beside ruleset/
  - proposals/p1.yaml
  - proposals/p2.yaml
  - gamestate/journal.yaml
