title: describe
points: 6.0
limits:
  seconds: 1.0
  memory_mb: 512
