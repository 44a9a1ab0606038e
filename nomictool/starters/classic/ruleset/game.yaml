format: 1
title: Classic Nomic
books: [rules]
