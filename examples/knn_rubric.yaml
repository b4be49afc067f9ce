
# `make demo` appends this to its own copy of solutions/knn/exercise.yaml.
points: 7
rubric:
  - title: Readable names
    points: 1
    public: true
  - title: Reuse
    description: Is anything computed or written twice?
    levels:
      - No repeated work: 2
      - Some repeated work: 1
      - Copied code: 0
