title: Averages
goals:
  terms: Name the averages
  sums:
    title: Compute the averages
    cards:
    - mean
questions:
- id: choice
  goal: terms
  question: Which average resists outliers?
  answer: The median
  wrong:
  - The mean
  - The midrange
- id: several
  goal: terms
  question: Which of these measure spread?
  answer:
  - Range
  - Variance
  wrong:
  - Mode
  - Mean
- goal: terms
  question: A list can have two modes.
  answer: 'true'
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
  order:
  - Minimum
  - Median
  - Maximum
- id: match
  goal: terms
  question: Match each average to its operation.
  pairs:
    Mean: Add
    Median: Sort
  decoys:
  - Multiply
- id: number
  goal: sums
  points: '2'
  decimals: '1'
  variants:
  - question: What is the mean of 9 and 79?
    answer: '44'
  - question: What is the mean of 25 and 84?
    answer: '54.5'
  - question: What is the mean of 31 and 85?
    answer: '58'
  - question: What is the mean of 3 and 73?
    answer: '38'
  - question: What is the mean of 1 and 58?
    answer: '29.5'
  - question: What is the mean of 35 and 56?
    answer: '45.5'
  - question: What is the mean of 10 and 90?
    answer: '50'
  - question: What is the mean of 40 and 88?
    answer: '64'
  - question: What is the mean of 17 and 62?
    answer: '39.5'
  - question: What is the mean of 2 and 64?
    answer: '33'
  - question: What is the mean of 34 and 52?
    answer: '43'
  - question: What is the mean of 15 and 83?
    answer: '49'
  - question: What is the mean of 16 and 86?
    answer: '51'
  - question: What is the mean of 36 and 51?
    answer: '43.5'
  - question: What is the mean of 15 and 79?
    answer: '47'
  - question: What is the mean of 15 and 59?
    answer: '37'
  - question: What is the mean of 18 and 64?
    answer: '41'
  - question: What is the mean of 14 and 90?
    answer: '52'
  - question: What is the mean of 34 and 59?
    answer: '46.5'
  - question: What is the mean of 6 and 86?
    answer: '46'
  - question: What is the mean of 24 and 87?
    answer: '55.5'
  - question: What is the mean of 25 and 87?
    answer: '56'
  - question: What is the mean of 26 and 74?
    answer: '50'
  - question: What is the mean of 24 and 85?
    answer: '54.5'
  - question: What is the mean of 39 and 85?
    answer: '62'
  - question: What is the mean of 40 and 85?
    answer: '62.5'
  - question: What is the mean of 12 and 85?
    answer: '48.5'
  - question: What is the mean of 13 and 60?
    answer: '36.5'
  - question: What is the mean of 36 and 82?
    answer: '59'
  - question: What is the mean of 16 and 75?
    answer: '45.5'
  - question: What is the mean of 33 and 64?
    answer: '48.5'
  - question: What is the mean of 32 and 75?
    answer: '53.5'
  - question: What is the mean of 40 and 75?
    answer: '57.5'
  - question: What is the mean of 8 and 54?
    answer: '31'
  - question: What is the mean of 4 and 58?
    answer: '31'
  - question: What is the mean of 35 and 76?
    answer: '55.5'
  - question: What is the mean of 40 and 57?
    answer: '48.5'
  - question: What is the mean of 7 and 75?
    answer: '41'
  - question: What is the mean of 37 and 65?
    answer: '51'
  - question: What is the mean of 2 and 52?
    answer: '27'
- id: explain
  question: Why report the median income?
  model_answer: A few large incomes raise the mean.
