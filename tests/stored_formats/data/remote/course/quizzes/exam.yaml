secret: true
draw: 3
questions:
  - {id: sum, question: What is 2 + 2?, answer: 4}
  - {id: shape, question: Which has three sides?, answer: Triangle, wrong: [Square, Circle]}
  - {id: sizes, question: Put these in order., order: [Small, Medium, Large]}
  - id: double
    values: {n: 3..90}
    question: What is twice {{ n }}?
    answer: "{{ 2 * n }}"
