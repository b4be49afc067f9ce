title: echo
points: 2.0
limits:
  seconds: 1.0
  memory_mb: 512
