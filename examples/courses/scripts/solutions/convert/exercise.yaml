title: Convert a temperature
points: 15
hints:
  - "`parser.error(message)` prints on stderr and exits with status 2."
  - "A format's precision can be a variable: `f'{value:.{digits}f}'`."
