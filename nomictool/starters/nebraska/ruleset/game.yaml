format: 1
title: Nebraska
books: [nebraska, voting]
