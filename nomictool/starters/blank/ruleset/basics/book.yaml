format: 1
title: Basic Rules
sections:
  - {id: B, title: Basics, rules: [B1, B2, B3, B4, B5, B6]}
