format: 1
id: "106"
title: Writing
attributes: {immutable: true}
text: |
  A proposal is set down in writing before anyone votes on it. If it is adopted, that text is what counts.
