title: Averages
goals:
  terms: Name the averages
  sums:
    title: Compute the averages
    cards: [mean]
questions:
  - id: choice
    goal: terms
    question: Which average resists outliers?
    answer: The median
    wrong: [The mean, The midrange]
  - id: several
    goal: terms
    question: Which of these measure spread?
    answer: [Range, Variance]
    wrong: [Mode, Mean]
  - goal: terms
    question: A list can have two modes.
    answer: true
  - id: text
    goal: terms
    question: What is the most frequent value called?
    answer: mode
  - id: gap
    goal: terms
    question: The range is the [[maximum]] minus the [[minimum]].
  - id: order
    goal: terms
    question: Sort these, lowest first.
    order: [Minimum, Median, Maximum]
  - id: match
    goal: terms
    question: Match each average to its operation.
    pairs: {Mean: Add, Median: Sort}
    decoys: [Multiply]
  - id: number
    goal: sums
    points: 2
    values:
      low: 1..40
      high: 50..90
    question: What is the mean of {{ low }} and {{ high }}?
    answer: "{{ (low + high) / 2 }}"
    decimals: 1
  - id: explain
    question: Why report the median income?
    model_answer: A few large incomes raise the mean.
