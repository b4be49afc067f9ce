title: Ensembles, linear models and clustering
order: 3
cards:
  # Forests
  - id: bootstrap-sample
    cloze: >-
      A bootstrap sample of n rows holds {{c1::n::how many}} rows, drawn
      {{c2::with::with or without}} replacement.
    note: Some rows come up several times. In a large data set, about 37% never come up.
  - id: feature-subset
    front: Why does a random forest offer each split only a random few of the features?
    back: >-
      Otherwise one strong feature would lead every tree, and they would all make the same
      mistakes. A vote helps only when the trees differ.
    note: The few are distinct. Unlike the rows, they are drawn without replacement.
  - id: forest-vote
    front: For one row, five trees say cat, dog, fox, dog and owl. What does the forest predict?
    typed: [dog, a dog]
    note: The label with the most votes wins, even with fewer than half of them.
  - id: out-of-bag
    front: Which trees vote on a training row when a forest works out its out-of-bag error?
    back: Only those whose bootstrap sample left that row out.
    note: They have never seen it, so it tests them as new data would.

  # Boosting
  - id: gradient-boosting
    front: Gradient boosting
    back: Adding small trees in turn, each fitted to what the model so far still gets wrong.
    two_way: true
  - id: residual
    front: The true value is 7, and the model so far predicts 10. What is the residual?
    typed: "-3"
    note: Truth minus prediction, so that adding it to the prediction would land on the truth.
  - id: regression-stump
    front: What is a regression stump, and what does it predict?
    back: >-
      A tree with one split, chosen to leave the least squared error. Each side predicts the mean
      of its own targets.
  - id: learning-rate
    front: >-
      A boosted model predicts 10 for a row. The next stump gives 4, and the learning rate is
      0.1. What is the new prediction?
    typed: "10.4"
    note: The rate shrinks each new correction. Smaller steps need more rounds, but tend to overfit less.
  - id: forest-or-boosting
    front: Why can a forest's trees be grown all at once, but not a boosted model's?
    back: >-
      A forest's trees are independent. Each boosted tree is fitted to the errors left by those
      before it, so it has to wait for them.

  # Training logistic regression
  - id: log-loss
    cloze: >-
      An example's log loss is minus the natural log of the probability that the model gave to
      {{c1::the true class}}. So it is largest when the model is {{c2::confident and wrong}}.
    note: The loss on a data set is the mean over its examples.
  - id: gradient-step
    front: Which way does one step of gradient descent move the weights, and how far?
    back: >-
      Against the gradient of the loss, by the learning rate times that gradient.
    note: All the weights and the bias move together, using the gradient from before the step.
  - id: sigmoid-overflow
    front: The sigmoid of -1000 is almost 0. Why does the textbook formula crash on it?
    back: >-
      On the way it needs e^1000, which is too large for a float. A safe form only ever raises e
      to a power of zero or less.
  - id: logistic-neuron
    front: Which building block of a neural network does the same sum as logistic regression?
    back: A single neuron, with the sigmoid as its activation.

  # Thresholds
  - id: accuracy
    front: TP = 6, FP = 2, FN = 4 and TN = 8. What is the accuracy?
    typed: "0.7"
    note: Both kinds of right answer count, so it is 6 + 8 out of all 20.
  - id: f1-score
    front: Precision is 1 and recall is 0.25. What is the F1 score?
    typed: "0.4"
    note: F1 is their harmonic mean, 2PR / (P + R). It stays near the lower of the two.
  - id: threshold-tradeoff
    cloze: >-
      Raise a classifier's threshold, and precision usually {{rises}}, while recall can only
      {{fall}} or stay level.
    note: The model says yes less often, so it raises fewer false alarms and misses more.

  # Support vector machines
  - id: svm-margin
    front: Many straight lines separate two classes. Which does a support vector machine choose?
    back: The one with the widest margin, meaning the greatest distance to the closest points.
    note: The margin is a true distance, so doubling the weights and the bias leaves it as it was.
  - id: support-vector
    front: Support vectors
    back: The training points closest to an SVM's boundary, which alone fix where it lies.
    two_way: true
    note: Remove any other point and train again, and you get the same boundary.
  - id: hinge-loss
    front: A point has the label +1, and an SVM scores it 0.25. What is its hinge loss?
    typed: "0.75"
    note: >-
      It is on the right side, but inside the margin. The loss is how far label times score falls
      short of 1, and is never below 0.
  - id: kernel-trick
    front: How does the kernel trick let an SVM draw a curved boundary?
    back: >-
      A kernel gives the dot product that two points would have in a space of more dimensions,
      without going there. A flat boundary in that space is curved in the original one.

  # Running k-means
  - id: squared-distance
    front: >-
      A cluster's three points lie 1, 2 and 3 away from its centroid. How much do they add to the
      total that k-means tries to make small?
    typed: "14"
    note: 1 + 4 + 9. Each distance is squared before adding.
  - id: kmeans-convergence
    front: When does k-means stop, and why is it sure to?
    back: >-
      When a round moves no centroid. Every round that moves one lowers the total squared
      distance, and the points can be grouped in only finitely many ways.
  - id: kmeans-restarts
    front: Why run k-means from several starts, and which run do you keep?
    back: >-
      A bad start can settle on a bad grouping. Keep the run that ends with the lowest total
      squared distance.
  - id: elbow-method
    cloze: >-
      The elbow method plots {{c1::total squared distance}} against k, and picks the k where
      {{c2::the curve stops falling steeply}}.
    note: Some data has no clear elbow.
