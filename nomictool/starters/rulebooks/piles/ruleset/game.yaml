format: 1
title: Piles and Turns
books: [piles]
