format: 1
id: "111"
title: Debate
attributes: {immutable: true}
text: |
  Before a vote, the other players may object to the proposal and suggest changes. Its author settles the final text and calls the vote, unless the Judge is asked to do so.
