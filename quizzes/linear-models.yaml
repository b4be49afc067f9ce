title: Logistic regression, thresholds and support vector machines
pass_mark: 65%

goals:
  log-loss:
    title: Calculate log loss, and take a step to lower it
    cards: [log-loss, gradient-step, sigmoid-overflow]
  thresholds:
    title: Choose a threshold, and a measure to judge it by
    cards: [accuracy, f1-score, threshold-tradeoff, error-costs]
  svm:
    title: Explain margins, support vectors and kernels
    cards: [svm-margin, support-vector, hinge-loss, kernel-trick]

questions:
  - id: worst-loss
    goal: log-loss
    question: Each line gives a row's true class and the model's probability of class 1. Which row has the highest log loss?
    answer: class 0, probability 0.99
    wrong:
      - class 1, probability 0.10
      - class 1, probability 0.50
      - answer: class 0, probability 0.01
        explanation: That model gives the true class 0.99, so it has the lowest loss of the four.
    explanation: The loss is -ln of the probability given to the true class. For 0.01 that is 4.6, and for 0.10 only 2.3.

  - id: log-loss
    goal: log-loss
    values:
      first: integer(11, 19) / 20
      second: integer(1, 9) / 20
      loss: (-log(first) - log(1 - second)) / 2
    question: >
      A model's probability of class 1 is {{ first }} for a row of class 1, and {{ second }} for a row
      of class 0. What is the mean log loss, with natural logarithms?
    answer: "{{ loss }}"
    decimals: 3
    mistakes:
      - answer: "{{ 2 * loss }}"
        explanation: That is the sum. Divide it by the number of rows.
      - answer: "{{ (-log(first) - log(second)) / 2 }}"
        explanation: The second row is of class 0, so its true class was given 1 - {{ second }}.
    explanation: |
      Use the probability that each row's true class was given:

          (-ln({{ first }}) - ln({{ 1 - second }})) / 2 = {{ "%.3f" | format(loss) }}

  - id: first-step
    goal: log-loss
    values:
      one: 1..9
      other: 1..9
      rate: [0.2, 0.4, 2]
      slope: (other - one) / 4
    question: >
      A row of class 1 has x = {{ one }}, and a row of class 0 has x = {{ other }}. The weight and the bias
      start at 0. What is the weight after one gradient step on the mean log loss, at a learning rate of {{ rate }}?
    answer: "{{ -rate * slope }}"
    decimals: 2
    mistakes:
      - answer: "{{ rate * slope }}"
        explanation: That goes uphill. Subtract the gradient.
      - answer: "{{ -2 * rate * slope }}"
        explanation: That sums over the rows. The loss is a mean, so its gradient is one too.
    explanation: |
      Both probabilities start at 0.5, so the errors are -0.5 and 0.5:

          gradient = (-0.5 * {{ one }} + 0.5 * {{ other }}) / 2 = {{ slope }}
          weight = 0 - {{ rate }} * ({{ slope }}) = {{ -rate * slope }}

  - id: overflow
    goal: log-loss
    question: |
      For which z does this function raise OverflowError?

          def squash(z):
              return 1 / (1 + math.exp(-z))
    answer: z = -800
    wrong:
      - answer: z = 800
        explanation: e^-800 is so small that it becomes 0.0, which does no harm.
      - z = 0
      - z = -0.001
    explanation: It asks for e^800, which is too large for a float. For a negative z, use a form that needs only e^z.

  - id: lazy-accuracy
    goal: thresholds
    values:
      n: [200, 400, 500, 1000]
      frauds: 3..19
    question: Of {{ n }} payments, {{ frauds }} are fraud. What is the accuracy of a model that never predicts fraud?
    answer: "{{ 1 - frauds / n }}"
    decimals: 3
    mistakes:
      - answer: "0"
        explanation: That is its recall. Accuracy counts the honest payments too.
    explanation: It is right on all {{ n - frauds }} honest payments, and is useless. When a class is rare, look at precision and recall.

  - id: f1
    goal: thresholds
    values:
      tp: 4..20
      fp: 1..12
      fn: 1..12
      precision: tp / (tp + fp)
      recall: tp / (tp + fn)
    question: A model has TP = {{ tp }}, FP = {{ fp }} and FN = {{ fn }}. What is its F1 score?
    answer: "{{ 2 * precision * recall / (precision + recall) }}"
    decimals: 3
    mistakes:
      - answer: "{{ (precision + recall) / 2 }}"
        explanation: That is the plain mean. F1 is the harmonic mean, which leans towards the lower one.
    explanation: >
      Precision is {{ tp }}/{{ tp + fp }} and recall is {{ tp }}/{{ tp + fn }}.
      Twice their product over their sum is {{ 2 * tp }}/{{ 2 * tp + fp + fn }}.

  - id: lower-threshold
    goal: thresholds
    question: A threshold is lowered, with the same scores and the same data. Which of these can never fall?
    answer: [The recall, The count of false positives]
    wrong: [The precision, The accuracy, The count of false negatives]
    explanation: Rows can only move from "negative" to "positive", so TP and FP can only grow. Precision and accuracy may go either way.

  - id: cheapest
    goal: thresholds
    values:
      scores: sorted(sample(range(1, 20), 6))
      actual: shuffle([0, 0, 0, 1, 1, 1])
      miss: 2..9
      costs: actual[i:].count(0) + miss * actual[:i].count(1) for i in range(7)
      shown: score / 20 for score in scores
      best: costs.index(min(costs))
    require: costs.count(min(costs)) == 1 and min(costs) > 0 and best < 6
    question: |
      A score at or above the threshold is called positive. A false positive costs 1, and a false negative costs {{ miss }}. What is the lowest total cost that any threshold gives?

      {{ table(["score"] + shown, [["class"] + actual]) }}
    answer: "{{ min(costs) }}"
    decimals: 0
    explanation: >
      With each score in turn as the threshold, the costs are {{ costs[:6] | join(", ") }}, and calling
      nothing positive costs {{ costs[6] }}. The cheapest threshold is {{ shown[best] }}.

  - id: widest-margin
    goal: svm
    question: Many straight lines separate two classes. Which does a support vector machine choose?
    answer: The one farthest from the nearest points
    wrong:
      - The one halfway between the means of the classes
      - The one with the least squared distance to the points
      - The one that touches the most points
    explanation: That gap is the margin. A wide one leaves room for new points to stray and still fall on the right side.

  - id: distance-to-line
    goal: svm
    values:
      w: pick([[3, 4], [4, 3], [6, 8], [5, 12]])
      bias: -9..-1
      x: 2..6
      y: 2..6
      score: w[0] * x + w[1] * y + bias
      length: sqrt(w[0] ** 2 + w[1] ** 2)
    question: A line has weights ({{ w[0] }}, {{ w[1] }}) and a bias of {{ bias }}. How far from it is the point ({{ x }}, {{ y }})?
    answer: "{{ score / length }}"
    decimals: 2
    mistakes:
      - answer: "{{ score }}"
        explanation: That is the score. Divide it by the length of the weights to get a distance.
      - answer: "{{ score / length ** 2 }}"
        explanation: That divides by the squared length. Take the square root first.
    explanation: The point's score is {{ score }}, and the weights have length {{ length }}, so the distance is {{ score }}/{{ length }}.

  - id: hinge
    goal: svm
    values:
      label: [-1, 1]
      score: integer(-20, 20) / 10
    question: A row has the label {{ label }} and the score {{ score }}. What is its hinge loss?
    answer: "{{ max(0, 1 - label * score) }}"
    decimals: 1
    explanation: >
      The loss is how far label * score, here {{ label * score }}, falls short of 1. It is 0 only for a row
      that is on its own side with room to spare.

  - id: far-point
    goal: svm
    question: Removing a training point that is not a support vector leaves a hard-margin SVM's boundary where it was.
    answer: true
    explanation: Only the points on the edge of the margin hold the line in place, which is how they got their name.

  - id: curved-svm
    goal: svm
    question: An SVM can draw a curved boundary by using the [[kernel]] trick.
    explanation: A kernel gives dot products in a space with more dimensions, without going there. A flat boundary there is a curve here.

  - id: explain-neuron
    goal: log-loss
    question: In what sense is logistic regression a single artificial neuron?
    model_answer: >
      It has the same three parts: a weighted sum of its inputs, a bias added to it, and a function
      that squashes the result, here the sigmoid.
