format: 1
files: []  # beside ruleset/
