format: 1
title: A new nomic
books: [basics]
