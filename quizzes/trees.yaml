title: Decision trees
pass_mark: 65%

goals:
  entropy:
    title: Calculate entropy, information gain and gain ratio
    cards: [entropy-formula, information-gain, gain-ratio, id3, c45]
  tree-building:
    title: Grow and read a CART tree
    lessons: [split_search, decision_tree]
    cards: [cart, best-split, split-ties, gini-worst, majority-leaf]
  hunt:
    title: Describe Hunt's algorithm, and when it stops
    cards: [hunts-algorithm, hunt-stopping, binning, tree-rules]
  scalable-trees:
    title: Explain how SLIQ and SPRINT cope with large tables
    cards: [sliq, sprint, attribute-list, running-counts]
  tree-limits:
    title: Give the strengths and limits of trees
    lessons: [decision_tree]
    cards: [tree-depth, feature-importance]

questions:
  - id: measures
    goal: entropy
    question: Which measure does each algorithm use to choose a question?
    pairs:
      CART: Gini impurity
      ID3: Information gain
      C4.5: Gain ratio
    decoys: [Hinge loss]
    explanation: All three are greedy, and want purer groups. C4.5 is ID3's successor, and corrects its measure.

  - id: entropy-of-a-group
    goal: entropy
    values:
      a: 1..9
      b: 1..9
      n: a + b
      bits: -a / n * log2(a / n) - b / n * log2(b / n)
    require: a != b
    question: A node holds {{ a }} of one class and {{ b }} of another. What is its entropy, in bits?
    answer: "{{ bits }}"
    decimals: 3
    mistakes:
      - answer: "{{ bits * log(2) }}"
        explanation: That uses the natural logarithm. Bits need log2, which is ln(p) / ln(2).
      - answer: "{{ -bits }}"
        explanation: The logarithm of a share is negative, so the formula has a minus sign to undo that.
      - answer: "{{ 2 * a * b / n ** 2 }}"
        explanation: That is the Gini impurity.
    explanation: |
      Each class adds -p * log2(p):

          -{{ a }}/{{ n }} * log2({{ a }}/{{ n }}) - {{ b }}/{{ n }} * log2({{ b }}/{{ n }}) = {{ "%.3f" | format(bits) }}

  - id: information-gain
    goal: entropy
    values:
      half: 4..12
      pure: integer(1, half - 1)
      rest: 2 * half - pure
      p: half / rest
      mixed: -p * log2(p) - (1 - p) * log2(1 - p)
      gain: 1 - rest / (2 * half) * mixed
    question: |
      A node with an even mix of two classes is split like this. What is the information gain, in bits?

      {{ table(["side", "walk", "bus"], [["left", pure, 0], ["right", half - pure, half]]) }}
    answer: "{{ gain }}"
    decimals: 3
    mistakes:
      - answer: "{{ 1 - gain }}"
        explanation: That is the entropy that is left. The gain is how much was removed.
      - answer: "{{ 1 - mixed / 2 }}"
        explanation: That gives both sides the same weight. Weight each by its share of the rows.
    explanation: |
      An even mix has entropy 1. The left side is pure, and the right has entropy {{ mixed | round(4) }}:

          1 - {{ rest }}/{{ 2 * half }} * {{ mixed | round(4) }} = {{ "%.3f" | format(gain) }}

  - id: why-gain-ratio
    goal: entropy
    question: A table has a column of student numbers, all different. Why does ID3 like to split on it?
    answer: Each group has one row, so each is pure
    wrong:
      - Its values are larger than those of the other columns
      - It makes the fewest branches
      - It predicts well for students not yet seen
    explanation: The gain is as high as it can be, yet the split says nothing about a new student. Gain ratio charges for making many groups.

  - id: sleep-split
    goal: tree-building
    question: |
      Ten students gave their hours of sleep, and whether they felt alert. Which questions have the lowest weighted Gini?

          sleep   4    5    5    6    7     7    8     8     9     10
          alert   no   no   no   no   yes   no   yes   yes   yes   yes
    answer: [sleep < 7, sleep < 8]
    wrong: [sleep < 5, sleep < 6, sleep < 9]
    explanation: >
      Two questions tie. Each makes a pure group of four, and a group of six with one stray, whose
      Gini is 0.278. Weighted by 6/10, that is 1/6 for both. A tree may take either.

  - id: worst-gini
    goal: tree-building
    values:
      classes: 3..10
    question: What is the highest Gini impurity that a node can have when there are {{ classes }} classes?
    answer: "{{ 1 - 1 / classes }}"
    decimals: 3
    mistakes:
      - answer: "0.5"
        explanation: That is the highest for two classes only.
      - answer: "1"
        explanation: Gini never reaches 1, since a guess from the node's own mix is sometimes right.
    explanation: The worst mix is an even one. Its squared shares add up to 1/{{ classes }}, which leaves 1 - 1/{{ classes }}.

  - id: follow-a-tree
    goal: tree-building
    values:
      far: 3..6
      wet: 2..8
      distance: integer(far - 1, far + 2)
      rain: integer(wet - 1, wet + 1)
      reached: '"walk" if distance < far else "bike" if rain < wet else "bus"'
    question: |
      What does this tree predict when distance = {{ distance }} and rain = {{ rain }}?

          distance < {{ far }}?
          +-- yes: walk
          +-- no:  rain < {{ wet }}?
                   +-- yes: bike
                   +-- no:  bus
    options: [walk, bike, bus]
    answer: "{{ reached }}"
    explanation: >
      {{ distance }} < {{ far }} is {{ "true" if distance < far else "false" }}{% if distance >= far %},
      and then {{ rain }} < {{ wet }} is {{ "true" if rain < wet else "false" }}{% endif %},
      so the row ends at the leaf "{{ reached }}". A value equal to the threshold is not below it.

  - id: equal-halves
    goal: tree-building
    question: A split that sends half of the rows each way always has the worst weighted Gini.
    answer: false
    explanation: It is an even mix of classes inside a group that is worst. Two halves that are each pure score 0, the best there is.

  - id: hunt-steps
    goal: hunt
    question: Put the steps of Hunt's algorithm in order.
    order:
      - Begin with every row in one node
      - Check whether the node should be a leaf
      - Choose the attribute that separates the classes best
      - Make a child for each value of that attribute
      - Treat each child in the same way
    explanation: This greedy recursion is the frame of ID3, C4.5 and CART. They differ mainly in how they choose and make a split.

  - id: hunt-stops
    goal: hunt
    question: When does Hunt's algorithm make a node a leaf?
    answer:
      - Its rows all have the same class
      - No attribute is left to divide its rows
    wrong:
      - Its rows are an even mix of two classes
      - It has fewer rows than the node beside it
      - Most of its rows have one class
    explanation: So a leaf need not be pure. If rows agree on every attribute but differ in class, the leaf takes the most common class.

  - id: hunt-ages
    goal: hunt
    question: Before ages can have one branch for each value, they are grouped into ranges such as 18 to 40. What is this called?
    answer: [binning, discretisation, discretization, discretising, discretizing, bucketing, bins, banding]
    mistakes:
      - answer: pruning
        explanation: Pruning cuts branches off a tree that has already been grown.
    explanation: Binning turns a continuous attribute into a few categories. Without it, nearly every row would get its own branch.

  - id: presorting
    goal: scalable-trees
    question: What costly step do SLIQ and SPRINT avoid repeating at every node?
    answer: Sorting the rows by each numeric attribute
    wrong:
      - Counting the classes on each side of a threshold
      - Working out the Gini impurity of a split
      - Comparing one attribute with another
    explanation: They sort each attribute once, at the start, and keep that order all the way down the tree.

  - id: sliq-and-sprint
    goal: scalable-trees
    question: SLIQ keeps one structure in memory that grows with the number of rows. How does SPRINT do without it?
    answer: Each attribute list carries the class labels too
    wrong:
      - It grows the tree from a random sample of the rows
      - It bins every numeric attribute in advance
      - It drops the attributes that have the lowest gain
    explanation: SLIQ looks up each row's class and leaf in a class list. SPRINT puts the class in every entry, and divides the lists when a node splits.

  - id: running-counts
    goal: scalable-trees
    values:
      ages: sorted(sample(range(18, 60), 7))
      labels: shuffle(["buy", "buy", "buy", "skip", "skip", "skip", pick(["buy", "skip"])])
      cut: 3..5
    question: |
      One pass along this sorted attribute list keeps running class counts.

      {{ table(["age"] + ages, [["class"] + labels]) }}

      At the threshold age < {{ ages[cut] }}, the count of "buy" is [[{{ labels[:cut].count("buy") }}]] on the left and [[{{ labels[cut:].count("buy") }}]] on the right.
    explanation: >
      The left holds the first {{ cut }} entries. The right needs no second pass: it is the total,
      {{ labels.count("buy") }}, less the count on the left.

  - id: strengths
    goal: tree-limits
    question: Which of these are strengths of a single decision tree?
    answer:
      - It can be read as if-then rules
      - It needs no rescaling of the features
      - It can use both categories and numbers
    wrong:
      - answer: A small change to the data barely alters it
        explanation: One changed row can alter the first question, and so everything below it.
      - answer: It draws a slanting boundary with one cut
        explanation: Each cut is parallel to an axis, so a slant takes a whole staircase of them.
    explanation: A tree only compares a feature with a threshold or a category, so it is easy to read and blind to units.

  - id: deep-tree
    goal: tree-limits
    question: A tree scores 100% on its training rows and 68% on new ones. Which change is most likely to help?
    answer: Limit its depth, or prune it
    wrong:
      - Let it grow until it is deeper
      - Swap Gini for entropy
      - Scale each feature to run from 0 to 1
    explanation: It has overfitted, with leaves built round single noisy rows. A smaller tree has to keep to the broad pattern.

  - id: missing-values
    goal: tree-limits
    question: Every implementation of a decision tree can handle missing values with no preparation.
    answer: false
    explanation: C4.5 and some libraries have a rule for them, and others refuse such rows. Trees are fairly robust to outlying values, since only their order counts.

  - id: explain-greedy
    goal: tree-building
    question: Growing a tree is called greedy. What does that mean, and what can it cost?
    model_answer: >
      Each node takes the split that looks best now, and never goes back. That is quick, but it can miss
      a smaller or better tree whose first question pays off only further down.
