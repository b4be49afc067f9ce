title: Misconceptions
order: 4
cards:
  # Some of these claims are true, so that the answer cannot be guessed from the deck.
  - id: myth-logistic-name
    front: True or false? Logistic regression is for predicting amounts, such as prices.
    back: False. It classifies. The number that it gives is the probability of a class.
  - id: myth-sigmoid-boundary
    front: True or false? Although the sigmoid is curved, logistic regression has a straight boundary.
    back: True. The boundary is where the linear score takes one fixed value, and that is a line.
  - id: myth-odd-k
    front: True or false? An odd k rules out a tied vote in kNN.
    back: False, unless there are just two classes. With k = 3, fruit, nut and vegetable can get one vote each.
  - id: myth-same-k
    front: True or false? The k of kNN and the k of k-means count the same thing.
    back: >-
      False. In kNN it counts the labelled neighbours that vote. In k-means it counts the clusters
      to find in unlabelled data.
  - id: myth-training-score
    front: True or false? A model can be right on every training example and still be poor.
    back: >-
      True. It may only have memorised them, as kNN does with k = 1. Judge it on data that it
      has not seen.
  - id: myth-gini-coefficient
    front: True or false? Gini impurity is the measure that economists use for inequality.
    back: False. Theirs is the Gini coefficient, which is a different calculation with the same namesake.
  - id: myth-gini-half
    front: True or false? Gini impurity can be higher than 0.5.
    back: True, with three or more classes. An even mix of three gives 2/3.
  - id: myth-half-and-half
    front: True or false? A split that sends half the rows each way is the worst possible.
    back: >-
      False. If both halves are pure, it is perfect. What is worst is an even mix of classes
      inside a child.
  - id: myth-even-question
    front: True or false? A tree looks for the question that divides its rows most evenly.
    back: >-
      False. That suits twenty questions, where you hunt for one item. A classification tree
      wants pure children, whatever their sizes.
  - id: myth-no-gain
    front: True or false? A split that lowers impurity by nothing can still be worth making.
    back: >-
      True. If the class depends on whether two yes-or-no features agree, neither helps alone,
      but one after the other they settle it.
  - id: myth-pure-leaves
    front: True or false? Hunt's algorithm always ends with pure leaves.
    back: False. Rows can agree on every attribute and differ in class. They end in a majority leaf.
  - id: myth-outliers
    front: True or false? One wildly large feature value has little effect on a tree's splits.
    back: True. Splits depend on the order of the values, and not on how far apart they are.
  - id: myth-missing-values
    front: True or false? Every decision tree copes with missing values.
    back: False. It depends on the implementation. C4.5 has a way to handle them, and plain ID3 has none.
  - id: myth-importance-cause
    front: True or false? A feature that a tree ranks as important must cause the outcome.
    back: False. It was useful for predicting on this data. It may merely go along with the real cause.
  - id: myth-ensembles
    front: True or false? An ensemble of trees can overfit.
    back: >-
      True. A forest reduces overfitting, but errors that its trees share remain. Boosting for too
      many rounds ends up fitting the noise.
  - id: myth-accuracy
    front: True or false? A test that is 99% accurate must be catching most cases of the disease.
    back: >-
      False. If 1 person in 100 is ill, always saying "healthy" is 99% accurate, with a recall
      of 0.
  - id: myth-perfect-recall
    front: True or false? A useless model can have perfect recall.
    back: True. Saying yes to everything misses nothing. Read recall together with precision.
  - id: myth-fixed-threshold
    front: True or false? The threshold for saying yes should always be 0.5.
    back: False. It is only a default. Lower it when misses cost more, and raise it when false alarms do.
  - id: myth-converged-best
    front: True or false? Once k-means has converged, it has found the best clusters.
    back: False. It has found a grouping that its own two steps cannot improve. Another start may do better.
  - id: myth-clusters-real
    front: True or false? k-means finds clusters even in pure noise.
    back: True. It divides up whatever it is given, so getting clusters is no proof that any exist.
  - id: myth-lowest-total
    front: True or false? The best k for k-means is the one with the lowest total squared distance.
    back: False. More clusters can always lower it, down to 0 when every point has its own.

  # Slips in Python
  - id: changing-arguments
    front: A function sorts the list that it was given, in place. What does its caller find afterwards?
    back: >-
      Its own list has been reordered, and may no longer line up with its labels. The function
      got the list itself and not a copy, so it should build a new one.
  - id: input-checks
    front: A function is given 5 true labels but only 4 predictions. Why raise an error, and not carry on?
    back: >-
      Any answer would look right and mean nothing. Python often will not warn you: zip stops at
      the shorter list, and a slice past the end is simply cut short.
  - id: shared-state
    front: A function is right the first time that it is called, and wrong the second. What is the likely cause?
    back: >-
      Something outlives the call, such as a global variable, or a list or dict used as a default
      argument. Make working data afresh inside the function.
