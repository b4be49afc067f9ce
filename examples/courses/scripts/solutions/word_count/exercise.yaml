title: Count lines and words
points: 5
hints:
  - "`text.split()`, with no argument, splits at any run of whitespace."
