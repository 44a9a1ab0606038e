format: 1
id: "116"
title: Silence Permits
attributes: {immutable: true}
text: |
  Players are free to do anything on which the rules are silent, except to change the rules, which they may do only as a rule allows.
