title: Key terms and first methods
order: 1
cards:
  # The twelve key terms
  - id: classifier
    front: Classifier
    back: A model that takes an input and names the category it falls in.
    two_way: true
  - id: decision-boundary
    front: Decision boundary
    back: The line or surface in feature space where a model's predicted class changes.
    two_way: true
  - id: knn
    front: k-nearest neighbours (kNN)
    back: A method that labels a new point by polling the stored examples that lie closest to it.
    two_way: true
  - id: logistic-regression
    front: Logistic regression
    back: >-
      A classifier that adds up weighted features and a bias, then turns that score into a
      probability with an S-shaped curve.
    two_way: true
  - id: sigmoid
    front: Sigmoid
    back: The function 1 / (1 + e^(-z)), which maps every score z to a value between 0 and 1.
    two_way: true
  - id: decision-tree
    front: Decision tree
    back: >-
      A model that tests one feature at a time, follows the branch for each answer, and predicts
      the label of the leaf where it ends up.
    two_way: true
  - id: gini-impurity
    front: Gini impurity
    back: >-
      The chance of mislabelling a random member of a group, if you draw its label at random from
      the group's own mix of classes.
    two_way: true
  - id: random-forest
    front: Random forest
    back: >-
      A committee of trees, each grown on its own random sample of rows and features, whose
      majority decides.
    two_way: true
  - id: precision
    front: Precision
    back: The share of a model's positive predictions that turn out to be correct.
    two_way: true
    note: TP / (TP + FP). When it raises the alarm, can you believe it?
  - id: recall
    front: Recall
    back: The share of the truly positive cases that a model catches.
    two_way: true
    note: TP / (TP + FN). When it should raise the alarm, does it?
  - id: k-means
    front: k-means
    back: >-
      A way to group unlabelled points by taking turns at two steps: give each point to the
      closest centre, then recompute the centres.
    two_way: true
  - id: centroid
    front: Centroid
    back: The average position of a cluster's points, taken one coordinate at a time.
    two_way: true

  # Boundaries
  - id: boundary-shapes
    cloze: >-
      With two features, the boundary of logistic regression is {{c1::one straight line::shape}},
      a tree's is made of {{c2::pieces parallel to the axes::shape}}, and kNN's is
      {{c3::irregular, bending round the examples::shape}}.

  # k-nearest neighbours
  - id: euclidean-distance
    front: What is the Euclidean distance from (1, 2, 2) to (3, 5, 8)?
    typed: "7"
    note: >-
      The gaps are 2, 3 and 6, and the root of 4 + 9 + 36 is 7. Every coordinate counts, however
      many there are.
  - id: knn-training
    front: What work does kNN do in training, and what when it predicts?
    back: >-
      Training only keeps the examples. Each prediction then measures the distance to all of
      them, so it slows as the data grows.
  - id: knn-vote
    front: >-
      Nearest first, a food's five neighbours are nut, fruit, vegetable, fruit, fruit. What does
      kNN predict with k = 5?
    typed: [fruit, a fruit]
    note: All k neighbours get one vote each. Being nearest earns no extra vote.
  - id: knn-choosing-k
    cloze: >-
      In kNN, a very small k tends to {{c1::overfit::overfit or underfit}}. A very large k
      drifts towards always predicting {{c2::the commonest class}}.
    note: At k = 1, a single wrongly labelled example claims the patch of space around it.
  - id: knn-ties
    front: Where can kNN meet a tie, and how does this course settle each kind?
    back: |
      - Two points are equally far away: the one earlier in the data counts as nearer.
      - Two labels get equally many votes: the one with the nearest member wins.
    note: Any fixed rule would do. Without one, the same question could get different answers.
  - id: knn-scale
    front: One feature is age in years and another is income in pounds. What goes wrong in kNN?
    back: >-
      Gaps in income are thousands of times larger, so they decide the distance almost alone.
      Put the features on a common scale first.

  # Logistic regression
  - id: sigmoid-at-zero
    front: Logistic regression computes a score of z = 0. What probability does it give?
    typed: ["0.5", a half, one half, half]
    note: So at the usual threshold, the decision boundary is where the score is zero.
  - id: sigmoid-tails
    cloze: >-
      The sigmoid of a score far above zero is close to {{1}}, and of a score far below zero is
      close to {{0}}.

  # Gini impurity and splits
  - id: gini-formula
    cloze: >-
      To get a group's Gini impurity, {{c1::square}} each class's share of the group, add the
      results, and take the total away from {{c2::1}}.
    note: Every class counts, and not only the first two.
  - id: gini-one-in-six
    front: A group holds one cat and five dogs. What is its Gini impurity, to three decimals?
    typed: ["0.278", 5/18]
    note: 1 - (1/36 + 25/36) = 10/36. With two cats and four dogs it rises to 0.444.
  - id: gini-empty
    front: What Gini impurity does this course give to a group with nothing in it?
    typed: ["0", zero]
    note: There is nothing to mislabel. The bare formula would give 1, or divide by zero.
  - id: gini-worst
    front: What is the highest Gini impurity that a group with four classes can have?
    typed: "0.75"
    note: An even mix of c classes gives 1 - 1/c. The familiar 0.5 is the limit for two classes.
  - id: gini-split
    front: >-
      A split sends 6 rows to a pure child and 4 rows to a child with Gini impurity 0.5. What is
      the weighted Gini of the split?
    typed: "0.2"
    note: >-
      6/10 of 0 plus 4/10 of 0.5. Each child counts by its share of the rows, so a plain average
      (0.25) is wrong.
  - id: best-split
    front: Of all the questions that it could ask at a node, which does a Gini tree take?
    back: >-
      The one whose children have the lowest weighted impurity, over every feature and every
      threshold. A question that leaves one side empty does not count.
  - id: split-threshold
    front: A tree asks "is sleep < 7?". Which side gets a row with exactly 7 hours?
    back: The "no" side, since 7 is not less than 7.
    note: >-
      If no value lies between 6 and 7, the thresholds 6.5 and 7 divide the rows alike. Only the
      division affects the score.
  - id: split-ties
    front: |
      Here "sleep < 7" and "sleep < 8" both have a weighted Gini of 1/6, and nothing beats that. Which is the best split?

          sleep   4    5    5    6    7     7    8     8     9     10
          alert   no   no   no   no   yes   no   yes   yes   yes   yes
    back: Both are. A program may take either, so two correct programs can grow different trees.

  # Precision and recall
  - id: confusion-matrix
    front: What does the confusion matrix of a yes-or-no classifier count?
    back: |
      How often each prediction met each truth:

                          predicted yes     predicted no
          really yes      true positive     false negative
          really no       false positive    true negative
  - id: false-positive
    front: A spam filter bins a real email. If spam is the positive class, that is a false ...
    typed: [positive, false positive, FP]
    note: The second word is what the model said. The first is whether it was right.
  - id: false-negative
    front: A scan passes an ill patient as healthy. If illness is the positive class, that is a false ...
    typed: [negative, false negative, FN]
    note: Such misses lower recall. They do not appear in precision.
  - id: positive-class
    front: The labels are cat, dog and fox, and cat is the positive class. How is a dog counted if the model calls it a fox?
    back: >-
      As a true negative. Every label but the positive one is negative, so the model was right
      that it is no cat.
  - id: precision-worked
    front: TP = 6, FP = 2, FN = 4 and TN = 8. What is the precision?
    typed: "0.75"
    note: The model said yes 6 + 2 times, and was right in 6 of them.
  - id: recall-worked
    front: TP = 6, FP = 2, FN = 4 and TN = 8. What is the recall?
    typed: "0.6"
    note: There were 6 + 4 real positives, and the model caught 6 of them.
  - id: zero-denominator
    front: When does precision come to 0/0, when does recall, and what does this course report then?
    back: >-
      Precision, when the model never says yes. Recall, when the data has no positives. We
      report 0.0, for the affected measure only.
  - id: error-costs
    cloze: >-
      When a miss costs far more than a false alarm, as in cancer screening, favour
      {{recall}}. When the false alarm costs more, as in a spam filter, favour {{precision}}.
    note: To compare thresholds, multiply the count of each kind of error by its cost, and add.

  # k-means
  - id: kmeans-assign
    front: In a round of k-means, which cluster does a point join?
    back: >-
      That of its nearest centroid, measured before any centroid moves. In this course a tie goes
      to the centroid listed first.
  - id: kmeans-update
    front: A cluster holds (0, 0), (1, 6) and (8, 3). Where does k-means move its centroid?
    back: To (3, 3), the mean of the x values and the mean of the y values.
    note: The old centroid is no part of that mean, and the new one need not be a data point.
  - id: kmeans-empty-cluster
    front: In a round of k-means, no point picks one of the centroids. What becomes of it in this course?
    back: >-
      It stays where it is, and keeps its place in the list. There is no mean of no points, and
      dropping it would change k.
  - id: kmeans-limits
    front: Name three limits of k-means.
    back: |
      - You have to supply k.
      - The result depends on where the centroids start.
      - It expects roundish clusters of similar size.
