title: The median
points: 6
rubric:
  - title: Readable names
    points: 4
    public: true
    description: Names say what they hold.
  - title: Method
    guidance: Sorting in place counts as `Works, with waste`.
    levels:
      - Direct: 2
      - title: Works, with waste
        points: 1
        description: It does more work than it needs to.
      - Unclear: 0
  - Leftover prints: -1
