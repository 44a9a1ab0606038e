format: 1
title: Collectable Cards
books: [core, cards]
