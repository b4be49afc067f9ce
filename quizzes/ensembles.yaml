title: Forests and boosting
pass_mark: 65%

goals:
  forests:
    title: Explain how a random forest makes different trees, and combines them
    cards: [random-forest, bootstrap-sample, feature-subset, forest-vote, out-of-bag]
  boosting:
    title: Explain how gradient boosting corrects its own errors
    cards: [gradient-boosting, residual, learning-rate, regression-stump]

questions:
  - id: forest-randomness
    goal: forests
    question: What makes the trees of a random forest differ from each other?
    answer:
      - Each learns from its own sample of the rows
      - Each question may use only a few of the features
    wrong:
      - answer: Each learns from the errors of the tree before it
        explanation: That is boosting. A forest's trees are grown independently.
      - Each has some of its labels changed at random
    explanation: A vote helps only if the trees make different mistakes, and these two kinds of chance see to that.

  - id: bootstrap
    goal: forests
    question: Which of these could be a bootstrap sample of the five rows 0, 1, 2, 3 and 4?
    answer: 3, 0, 3, 4, 0
    wrong:
      - answer: 4, 1, 2
        explanation: A bootstrap sample is as long as the data.
      - 0, 0, 1, 2, 3, 4, 4
      - answer: 1, 2, 3, 4, 5
        explanation: There is no row 5.
    explanation: It is five draws with replacement, so some rows repeat and others are left out.

  - id: left-out
    goal: forests
    values:
      n: 3..12
    question: A bootstrap sample is drawn from {{ n }} rows. What is the chance that the first row is not in it?
    answer: "{{ (1 - 1 / n) ** n }}"
    decimals: 3
    mistakes:
      - answer: "{{ 1 - 1 / n }}"
        explanation: That is the chance that one draw misses it. All {{ n }} draws must.
      - answer: "{{ 1 - (1 - 1 / n) ** n }}"
        explanation: That is the chance that it is in the sample.
    explanation: Each of {{ n }} draws misses it with chance {{ n - 1 }}/{{ n }}, which gives ({{ n - 1 }}/{{ n }})^{{ n }}. For a large table that nears 0.368.

  - id: out-of-bag-vote
    goal: forests
    values:
      saw: shuffle(["yes", "yes", "yes", "yes", "no", "no", "no"])
      says: pick(["cat", "dog"]) for _ in range(7)
      voters: zip(saw, says) | selectattr(0, "eq", "no") | map("last")
      winner: sorted(voters)[1]
    question: |
      Seven trees each give a label to one training row. What is the row's out-of-bag prediction?

      {{ table(["tree", "trained on the row", "says"], zip(range(1, 8), saw, says)) }}
    options: [cat, dog]
    answer: "{{ winner }}"
    explanation: Only the trees that never saw the row may vote, so that it is a fair test. They say {{ voters | join(", ") }}.

  - id: forests-never-overfit
    goal: forests
    question: With enough trees, a forest's errors all cancel out.
    answer: false
    explanation: Voting reduces the errors on which trees differ. An error that most of them share, from noisy labels or a missing feature, stays.

  - id: boosting-steps
    goal: boosting
    question: Put the steps of gradient boosting for regression in order.
    order:
      - Begin by predicting the mean of the targets
      - Subtract each prediction from its target
      - Fit a small tree to those differences
      - Add a fraction of that tree to the model
    explanation: The last three steps then repeat, so that each tree works on what the earlier ones left.

  - id: what-is-fitted
    goal: boosting
    question: In boosting with squared error, each new tree is fitted to the [[residuals|residual|errors|residual errors|pseudo-residuals]] of the model so far.
    explanation: A residual is the target minus the prediction, which is the correction that the model still needs.

  - id: boosted-prediction
    goal: boosting
    values:
      start: 10..30
      rate: [0.1, 0.2, 0.5]
      first: 2..9
      second: -6..-1
      total: start + rate * (first + second)
    question: >
      A boosted model starts from {{ start }}, and has a learning rate of {{ rate }}. For one row, its two
      stumps give {{ first }} and {{ second }}. What does it predict for that row?
    answer: "{{ total }}"
    decimals: 1
    mistakes:
      - answer: "{{ start + first + second }}"
        explanation: That leaves out the learning rate, which shrinks every stump.
      - answer: "{{ rate * (start + first + second) }}"
        explanation: The learning rate shrinks the stumps, but not the start.
    explanation: "{{ start }} + {{ rate }} * {{ first }} + {{ rate }} * ({{ second }}) = {{ total }}. Boosting adds its trees, where a forest votes."

  - id: smaller-rate
    goal: boosting
    question: You cut the learning rate from 0.5 to 0.05. What should you expect?
    answer: It needs more rounds, and often generalises better
    wrong:
      - It needs fewer rounds, since each step is more exact
      - Each tree grows deeper to make up the difference
      - It can no longer overfit, however long it runs
    explanation: Each tree now mends only a little of the error. Boosting can still overfit, so choose the number of rounds on held-out data.

  - id: forest-or-boosting
    goal: boosting
    question: Which method does each statement describe?
    pairs:
      Its trees can all be grown at the same time: Random forest
      Each tree depends on those before it: Gradient boosting
      Its trees are usually shallow: Gradient boosting
      It gets a test score free from rows left out: Random forest
    explanation: A forest averages deep, independent trees to steady them. Boosting chains weak ones to build up a strong model.

  - id: explain-tables
    goal: boosting
    question: Why try boosted trees before a neural network on a spreadsheet of a few thousand rows?
    model_answer: >
      A table has no layout, like that of pixels or words, for a network to exploit. Its columns have
      mixed scales and kinds, and there are few rows. Trees take all that with little tuning.
