format: 1
kind: set
name: Prairie
number: 1
