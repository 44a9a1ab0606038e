format: 1
kind: set
name: First Edition
number: 1
