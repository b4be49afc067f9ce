title: The median
points: 12
hints:
  - Sort the numbers.
  - Count them.
  - An even count has two middle values.
forbid:
  imports: [statistics]
