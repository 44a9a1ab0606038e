format: 1
id: "211"
title: Clashes
text: |
  When two rules of the same status clash, the one with the lower number prevails, unless one of them says that it prevails or gives way. If their claims contradict each other, the lower number prevails after all.
