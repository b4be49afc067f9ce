title: Logistic regression
goal: log-loss
quiz: linear-models
cards: [logistic-regression, sigmoid, sigmoid-overflow, log-loss, gradient-step]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    math.exp overflows for a large positive number, but quietly gives 0.0 for a large negative one.
    For which z does the formula go wrong?
  - >-
    Multiply the top and the bottom of the sigmoid's fraction by e ** z. You now have two equal
    forms, and each is safe for one sign of z. In log_loss, find the true class's probability first,
    and only then apply the floor.
  - >-
    In gradient_step, make the list of all the errors before you change anything. Each new weight
    then needs one column of the rows. train is a loop that feeds each step's result into the next.
