title: Classification, trees and clusters

# The path that `grader` suggests. Each assignment can be done without the later ones.
order:
  - gini
  - knn
  - split_search
  - precision_recall
  - kmeans_step
  - entropy
  - decision_tree
  - hunts_algorithm
  - attribute_lists
  - random_forest
  - gradient_boosting
  - logistic_regression
  - threshold
  - svm
  - kmeans

# Each handout stands alone: its lessons teach all that its questions and cards ask.
# `decks` names whole decks, and `cards` single cards of the other decks.
assignments:
  core:
    title: The core methods
    exercises: [gini, knn, split_search, precision_recall, kmeans_step]
    quizzes: [level-check, boundaries]
    lessons:
      [gini, knn, split_search, precision_recall, kmeans_step, sigmoid, boundaries, python_pitfalls]
    decks: [key-terms]
    cards:
      [accuracy, squared-distance, kmeans-convergence, kmeans-restarts,
       myth-logistic-name, myth-sigmoid-boundary, myth-odd-k, myth-same-k, myth-training-score,
       myth-gini-coefficient, myth-gini-half, myth-half-and-half, myth-even-question, myth-no-gain,
       myth-accuracy, myth-perfect-recall, myth-fixed-threshold, myth-converged-best,
       myth-clusters-real, changing-arguments, input-checks, shared-state]
  trees:
    title: Decision trees
    exercises: [entropy, decision_tree, hunts_algorithm, attribute_lists]
    quizzes: [trees]
    lessons:
      [gini, split_search, entropy, decision_tree, hunts_algorithm, attribute_lists, python_pitfalls]
    decks: [tree-cards]
    cards:
      [decision-tree, gini-worst, gini-split, best-split, split-threshold, split-ties,
       myth-half-and-half, myth-even-question, myth-no-gain, myth-pure-leaves, myth-outliers,
       myth-missing-values, myth-importance-cause, changing-arguments, input-checks, shared-state]
  ensembles:
    title: Forests and boosting
    exercises: [random_forest, gradient_boosting]
    quizzes: [ensembles]
    lessons: [gini, split_search, random_forest, gradient_boosting, python_pitfalls]
    cards:
      [best-split, split-threshold, random-forest, bootstrap-sample, feature-subset, forest-vote,
       out-of-bag, gradient-boosting, residual, regression-stump, learning-rate, forest-or-boosting,
       trees-on-tables, myth-ensembles, changing-arguments, input-checks, shared-state]
  linear-models:
    title: Linear models and thresholds
    exercises: [logistic_regression, threshold, svm]
    quizzes: [linear-models]
    lessons: [sigmoid, logistic_regression, precision_recall, threshold, svm, python_pitfalls]
    cards:
      [logistic-regression, sigmoid, sigmoid-at-zero, sigmoid-tails, log-loss, gradient-step,
       sigmoid-overflow, logistic-neuron, precision, recall, false-positive, false-negative,
       zero-denominator, error-costs, accuracy, f1-score, threshold-tradeoff, svm-margin,
       support-vector, hinge-loss, kernel-trick, myth-logistic-name, myth-sigmoid-boundary,
       myth-accuracy, myth-perfect-recall, myth-fixed-threshold, changing-arguments, input-checks,
       shared-state]
  clustering:
    title: Clustering
    exercises: [kmeans]
    quizzes: [clustering]
    lessons: [kmeans_step, kmeans]
    cards:
      [k-means, centroid, euclidean-distance, kmeans-assign, kmeans-update, kmeans-empty-cluster,
       kmeans-limits, squared-distance, kmeans-convergence, kmeans-restarts, elbow-method,
       myth-converged-best, myth-clusters-real, myth-lowest-total]
