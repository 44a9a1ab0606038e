format: 1
title: Piles and Turns
sections:
  - {id: T, title: Matches, rules: [T1, T2, T3, T4, T5, T6, T7, T8, T9, T10]}
