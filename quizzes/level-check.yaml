title: "Level check: classification, trees, neighbours and clusters"
pass_mark: 65%

goals:
  boundaries:
    title: Explain decision boundaries, and know those of three algorithms
    review: Sketch the boundaries that kNN, a tree and logistic regression draw on the same points.
    cards: [classifier, decision-boundary]
  knn:
    title: Describe kNN and the effect of k
    review: Work one kNN vote by hand with k = 1, and again with k = 5.
    cards: [knn, knn-choosing-k, knn-vote, euclidean-distance]
  logistic:
    title: Explain how logistic regression turns a score into a probability
    review: Follow one example from its features to a score, a probability and a class.
    lessons: [sigmoid]
    cards: [logistic-regression, sigmoid]
  gini:
    title: Calculate Gini impurity, and explain how a tree chooses a split
    review: Work out the Gini of two groups, then weight each by its size.
    cards: [decision-tree, gini-impurity, gini-formula, gini-split, best-split]
  precision-recall:
    title: Calculate precision and recall, and say when each matters more
    review: Draw a confusion matrix, and ring the cells that each ratio divides by.
    cards: [precision, recall, confusion-matrix, error-costs]
  kmeans:
    title: Describe k-means and two of its limits
    review: Run two rounds of k-means by hand on six points.
    cards: [k-means, centroid, kmeans-assign, kmeans-update, kmeans-restarts]

questions:
  - id: what-is-a-boundary
    goal: boundaries
    question: Plot each example as a point, with an axis for each feature. What is a classifier's decision boundary?
    answer: The places where its prediction changes class
    wrong:
      - answer: The outline that encloses all of the training points
        explanation: A classifier predicts outside its training data too, and its boundary runs on there.
      - The line that joins the centres of the classes
      - The set of points that it labels wrongly
    explanation: A classifier gives every point of the space a class. That makes regions, and the boundary is where they meet.

  - id: three-boundaries
    goal: boundaries
    question: |
      Three classifiers learned from the same points. Each predicts O in its dotted region, and X elsewhere. Which algorithm drew each boundary?

        Picture A                 Picture B                 Picture C
        +----------------------+  +----------------------+  +----------------------+
        |.O...............     |  |.O..................  |  |.O........            |
        |.......O.....O...   X |  |.......O.....O....  X |  |.......O..   O      X |
        |................      |  |................      |  |..........            |
        |...O......O...   X    |  |...O......O...   X    |  |...O......O      X    |
        |............          |  |.............         |  |..........            |
        |......O...   X      X |  |......O....  X      X |  |......O...   X      X |
        |.O.......             |  |.O.......             |  |.O........            |
        |.......   X   X  .... |  |.......   X   X       |  |..........X   X       |
        |...O..         ..O....|  |...O..           O    |  |...O......       O    |
        |   ..  X       ....   |  |....   X              |  |       X              |
        |  X         X       X |  |..X         X       X |  |  X         X       X |
        +----------------------+  +----------------------+  +----------------------+
    pairs:
      Picture A: kNN with k = 1
      Picture B: Logistic regression
      Picture C: A decision tree
    explanation: >
      The island round the stray O in A shows a vote of the single nearest point. B is one straight
      line. The edges in C are all upright or level, since a tree asks about one feature at a time.

  - id: ring-of-points
    goal: boundaries
    question: |
      One class lies in a ring round the other. Using only the two coordinates as features, which classifiers can separate them?

          . o o o .
          o . x . o
          o x x x o
          o . x . o
          . o o o .
    answer:
      - kNN with a small k
      - A tree several questions deep
    wrong:
      - answer: Logistic regression
        explanation: No straight line has the whole ring on one side and the middle on the other.
      - answer: A tree that asks just one question
        explanation: One question makes one straight cut.
    explanation: The boundary has to close on itself. kNN can follow any shape, and a tree can fence off a box.

  - id: knn-steps
    goal: knn
    question: Put the steps of k-nearest neighbours in order.
    order:
      - Keep the labelled examples
      - Find how far the new point is from each example
      - Set aside all but the k closest
      - Predict the label with the most votes
    explanation: Training only stores the examples. All the work is done when a new point arrives.

  - id: knn-vote
    goal: knn
    values:
      x: 3..7
      y: 3..7
      k: [3, 5]
      xs: integer(1, 9) for _ in range(7)
      ys: integer(1, 9) for _ in range(7)
      kinds: shuffle(["fruit", "fruit", "nut", "nut", "vegetable", "vegetable", pick(["fruit", "nut", "vegetable"])])
      gaps: (a - x) ** 2 + (b - y) ** 2 for a, b in zip(xs, ys)
      ranked: sorted(zip(gaps, kinds))
      voters: ranked[:k] | map("last")
      names: '["fruit", "nut", "vegetable"]'
      votes: voters.count(name) for name in names
      standing: sorted(zip(votes, names))
      winner: standing[2][1]
    require:
      - ranked[k - 1][0] < ranked[k][0] and standing[2][0] > standing[1][0]
      - 0 < ranked[0][0] < ranked[1][0] and zip(xs, ys) | unique | length == 7
    question: |
      A new food has sweetness {{ x }} and crunch {{ y }}. What does kNN call it, with k = {{ k }} and Euclidean distance?

      {{ table(["sweetness", "crunch", "kind"], zip(xs, ys, kinds)) }}
    answer: "{{ winner }}"
    wrong: ["{{ standing[0][1] }}", "{{ standing[1][1] }}"]
    explanation: >
      Squared distances rank the foods just as distances do. Row by row they are {{ gaps | join(", ") }}.
      The {{ k }} smallest belong to {{ voters | join(", ") }}, so {{ winner }} has the most votes.

  - id: effect-of-k
    goal: knn
    question: A kNN model with k = 1 is right on every training point, but does badly on new ones. What is the likely cause, and the cure?
    answer: It overfits single noisy points, so raise k
    wrong:
      - answer: It underfits the shape of the classes, so raise k
        explanation: Underfitting is the fault of a k that is too large, and it spoils the training score too.
      - answer: It has not converged, so train it for longer
        explanation: kNN has no training loop. It only stores the examples.
      - Its votes are tied, so make k even
    explanation: >
      With k = 1, one mislabelled point rules all the ground near it. More voters outvote it,
      though a very large k gives the most common class everywhere.

  - id: score-to-probability
    goal: logistic
    question: >
      Logistic regression passes a weighted sum z through the [[sigmoid|logistic]] function.
      When z is 0, the probability that comes out is [[0.5]].
    explanation: The sigmoid is 1 / (1 + e^-z). At z = 0 that is 1 / (1 + 1), which is why z = 0 is the usual boundary.

  - id: logistic-probability
    goal: logistic
    values:
      weight: [0.5, 1.5, 2, -0.5, -1.5]
      bias: [-3, -2, -1, 1, 2]
      x: 1..4
      z: weight * x + bias
      p: 1 / (1 + exp(-z))
    require: 0 < abs(z) <= 3
    question: >
      A logistic regression has one weight, {{ weight }}, and a bias of {{ bias }}.
      What probability of the positive class does it give for x = {{ x }}?
    answer: "{{ p }}"
    decimals: 2
    mistakes:
      - answer: "{{ z }}"
        explanation: That is the score z. It still has to go through the sigmoid.
      - answer: "{{ 1 - p }}"
        explanation: That is the probability of the other class. The power of e is -z, not z.
    explanation: |
      First the score, then the sigmoid:

          z = {{ weight }} * {{ x }} + ({{ bias }}) = {{ z }}
          p = 1 / (1 + e^{{ -z }}) = {{ "%.2f" | format(p) }}

  - id: sigmoid-bends
    goal: logistic
    question: Because the sigmoid is curved, logistic regression draws a curved decision boundary.
    answer: false
    explanation: The probability is 0.5 just where the weighted sum is 0, and those points lie on a straight line.

  - id: gini-of-a-group
    goal: gini
    values:
      alert: 1..9
      tired: 1..9
      n: alert + tired
      squares: (alert / n) ** 2 + (tired / n) ** 2
    require: alert != tired
    question: A node holds {{ n }} students, {{ alert }} alert and {{ tired }} tired. What is its Gini impurity?
    answer: "{{ 1 - squares }}"
    decimals: 3
    mistakes:
      - answer: "{{ squares }}"
        explanation: That is the sum of the squared shares. Take it away from 1.
      - answer: "{{ min(alert, tired) / n }}"
        explanation: That is the share of the smaller class. Gini squares the share of every class.
    explanation: |
      Square each class's share, and take the sum from 1:

          1 - ({{ alert }}/{{ n }})^2 - ({{ tired }}/{{ n }})^2 = {{ "%.3f" | format(1 - squares) }}

  - id: gini-of-a-split
    goal: gini
    values:
      a: 2..7
      b: 0..2
      c: 1..3
      d: 2..7
      left: 1 - (a ** 2 + b ** 2) / (a + b) ** 2
      right: 1 - (c ** 2 + d ** 2) / (c + d) ** 2
      n: a + b + c + d
      split: (a + b) / n * left + (c + d) / n * right
    question: |
      A question splits a node in two. What is the weighted Gini impurity of the split?

      {{ table(["side", "alert", "tired"], [["left", a, b], ["right", c, d]]) }}
    answer: "{{ split }}"
    decimals: 3
    mistakes:
      - answer: "{{ (left + right) / 2 }}"
        explanation: That is the plain mean of the two sides. The larger side must count for more.
      - answer: "{{ left + right }}"
        explanation: That is the sum of the two sides. Multiply each by its share of the rows first.
    explanation: |
      Each side's own impurity counts by its share of the {{ n }} rows:

          {{ a + b }}/{{ n }} * {{ left | round(4) }} + {{ c + d }}/{{ n }} * {{ right | round(4) }} = {{ "%.3f" | format(split) }}

  - id: choosing-a-split
    goal: gini
    question: Of all the questions that it could ask at a node, which does a classification tree choose?
    answer: The one whose groups have the lowest weighted impurity
    wrong:
      - answer: The one whose groups are closest to being the same size
        explanation: That is the way to play twenty questions. Two equal groups can both be as mixed as before.
      - answer: The one that makes the purest single group
        explanation: One row on its own is always pure, and tells you nothing about the rest.
      - The one on the feature whose values are spread most widely
    explanation: It tries every feature and threshold, keeps the best by weighted impurity, and repeats in each branch.

  - id: precision
    goal: precision-recall
    values: &matrix
      tp: 12..40
      fp: 2..15
      fn: 2..15
      tn: 30..80
    question: |
      Spam is the positive class. What is this filter's precision?

      {{ table(["", "flagged", "let through"], [["spam", tp, fn], ["real mail", fp, tn]]) }}
    answer: "{{ tp / (tp + fp) }}"
    decimals: 3
    mistakes:
      - answer: "{{ tp / (tp + fn) }}"
        explanation: That is the recall. Precision divides by everything that was flagged.
      - answer: "{{ (tp + tn) / (tp + fp + fn + tn) }}"
        explanation: That is the accuracy. Precision looks only at what was flagged.
    explanation: It flagged {{ tp }} + {{ fp }} messages, and {{ tp }} were spam, so TP / (TP + FP) is {{ tp }}/{{ tp + fp }}.

  - id: recall
    goal: precision-recall
    values: *matrix
    question: |
      Being ill is the positive class. What is this test's recall?

      {{ table(["", "tests positive", "tests negative"], [["ill", tp, fn], ["well", fp, tn]]) }}
    answer: "{{ tp / (tp + fn) }}"
    decimals: 3
    mistakes:
      - answer: "{{ tp / (tp + fp) }}"
        explanation: That is the precision. Recall divides by everyone who is really ill.
      - answer: "{{ tn / (tn + fp) }}"
        explanation: That is the share of the well who were cleared. Recall is about the ill.
    explanation: Of the {{ tp }} + {{ fn }} who are ill it found {{ tp }}, so TP / (TP + FN) is {{ tp }}/{{ tp + fn }}.

  - id: when-recall-matters
    goal: precision-recall
    question: In which of these does recall matter more than precision?
    answer:
      - Screening for a cancer, where a scan follows any alert
      - Flagging possible cracks in a wing for an engineer to inspect
    wrong:
      - Deleting suspected spam, with no way to get a message back
      - Closing suspect accounts for good, with no appeal
    explanation: Favour recall when a miss costs more than a false alarm, and precision when acting on a false alarm does the harm.

  - id: kmeans-round
    goal: kmeans
    values:
      points: sorted(sample(range(1, 21), 6))
      low: 2..8
      high: 11..19
      own: points | select("lt", (low + high) / 2)
      moved: sum(own) / len(own)
    require: (low + high) / 2 not in points and 2 <= len(own) <= 4
    question: >
      Six points lie on a line, at {{ points | join(", ") }}. The two centroids are at {{ low }} and {{ high }}.
      After one round of k-means, where is the centroid that began at {{ low }}?
    answer: "{{ moved }}"
    decimals: 2
    mistakes:
      - answer: "{{ (sum(own) + low) / (len(own) + 1) }}"
        explanation: That counts the old centroid as one of the points. Only the data goes into the mean.
      - answer: "{{ sum(points) / 6 }}"
        explanation: That is the mean of all six. A centroid uses only the points that are nearest to it.
    explanation: >
      The points nearer to {{ low }} than to {{ high }} are {{ own | join(", ") }}.
      The centroid moves to their mean, {{ sum(own) }}/{{ len(own) }}.

  - id: kmeans-steps
    goal: kmeans
    question: Put the steps of k-means in order.
    order:
      - Decide how many clusters to look for
      - Place that many starting centroids
      - Give each point to its nearest centroid
      - Move each centroid to the mean of its points
      - Stop if nothing moved, or else go round again
    explanation: Assigning and moving take turns. Neither can raise the total squared distance, so the rounds settle.

  - id: kmeans-limits
    goal: kmeans
    question: Which of these are real limits of k-means?
    answer:
      - You have to choose k yourself
      - Another start may give other clusters
      - It favours round clusters of similar size
    wrong:
      - answer: It needs a label for each training point
        explanation: k-means uses no labels at all.
      - answer: It works only when there are two features
        explanation: Distances and means work in any number of dimensions.
    explanation: It will also cut pure noise into k groups, so finding clusters does not show that there are any.

  - id: explain-threshold
    goal: precision-recall
    question: A model's threshold is raised from 0.5 to 0.9. What happens to its precision and recall, and why?
    model_answer: >
      It now says "positive" only when it is very sure. Those calls are more often right, so precision
      usually rises. It passes over positives that it used to find, so recall falls or stays the same.

  - id: explain-knn-and-kmeans
    goal: kmeans
    question: kNN and k-means both have a k, and both measure distances. How do they differ?
    model_answer: >
      kNN classifies: it needs labelled examples, and k is how many neighbours vote. k-means clusters:
      it has no labels, and k is how many groups to find.
