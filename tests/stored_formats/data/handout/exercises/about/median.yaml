title: The median
points: 12.0
hints:
- Sort the numbers.
- Count them.
- An even count has two middle values.
limits:
  seconds: 1.0
  memory_mb: 512
forbid:
  imports:
  - statistics
