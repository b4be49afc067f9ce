title: Decision trees
order: 2
cards:
  # Reading a tree
  - id: tree-parts
    cloze: >-
      In a decision tree, an inner node holds {{c1::a test of one attribute}}, a branch stands for
      {{c2::one outcome}}, and a leaf holds {{c3::a class label}}.
  - id: tree-rules
    front: How do you rewrite a decision tree as if-then rules?
    back: >-
      Write one rule for each leaf. Join the tests on the way down from the root with AND, and
      conclude with the leaf's label.
    note: No row can match two of the rules. Each also works as the WHERE clause of a database query.
  - id: tree-greedy
    front: In what sense is growing a tree greedy?
    back: >-
      Each node takes the split that looks best right now, and never goes back on it. The
      finished tree need not be the smallest or the most accurate one.
  - id: tree-depth
    front: What is the depth of a tree that asks one question and then predicts?
    typed: ["1", one]
    note: >-
      Depth counts the questions on the longest path, so a lone leaf has depth 0. Limiting it is
      a simple guard against overfitting.
  - id: majority-leaf
    front: A branch has to stop while its rows still have mixed labels. What does its leaf predict?
    back: The commonest label among the training rows that reached that leaf.
  - id: feature-importance
    front: How does a tree measure the importance of a feature?
    back: >-
      By the impurity that all its splits on that feature removed, each weighted by the share of
      rows that reached it. The totals are then scaled to add up to 1.

  # Entropy
  - id: entropy-formula
    cloze: >-
      For entropy in bits, multiply each class's share p by {{c1::log2(p)}}, add the results, and
      {{c2::change the sign}}.
    note: A class with no members adds nothing.
  - id: entropy-even-mix
    front: A group is an even mix of four classes. What is its entropy, in bits?
    typed: ["2", 2 bits, two]
    note: An even mix of c classes has log2(c) bits, and a pure group has 0.
  - id: information-gain
    front: Information gain
    back: The entropy of a node, less the size-weighted average entropy of its children.
    two_way: true
    note: More is better, whereas with weighted Gini less is better.
  - id: gain-many-values
    front: Why does a column of customer numbers get the highest possible information gain?
    back: >-
      It puts every row in a child of its own, and a child of one row is pure. Yet it tells you
      nothing about a new customer.
  - id: gain-ratio
    cloze: >-
      Gain ratio divides information gain by {{c1::the entropy of the children's sizes}}, which
      holds back attributes that have {{c2::many different values}}.
    note: The divisor is called split information. It ignores the labels.

  # The algorithms
  - id: hunts-algorithm
    front: What does Hunt's algorithm do at a node whose rows have mixed classes?
    back: >-
      It picks the attribute that separates them best, makes a child for each of its values, and
      treats each child the same way.
    note: This pattern of tree induction underlies ID3, C4.5 and CART.
  - id: hunt-stopping
    cloze: >-
      Hunt's algorithm makes a leaf when {{c1::all the node's rows share one class}}, or when
      {{c2::no attribute is left to split on}}.
    note: A leaf that is still mixed takes its majority class.
  - id: binning
    front: Binning
    back: Replacing a continuous value by the range it falls in, such as an age of 30 by "18 to 40".
    two_way: true
    note: Say which range owns each edge, so that every value lands in exactly one.
  - id: id3
    front: Which tree algorithm splits categories many ways, and chooses by plain information gain?
    typed: [ID3, Iterative Dichotomiser 3]
  - id: c45
    front: What does C4.5 add to ID3?
    back: |
      - Gain ratio in place of plain gain.
      - Thresholds on numeric attributes.
      - A way to handle missing values.
      - Pruning of the grown tree.
  - id: cart
    cloze: >-
      Every split in CART has {{c1::two::how many}} children. For classification it usually
      scores a split by {{c2::Gini impurity}}.
    note: The name is short for Classification And Regression Trees.
  - id: attribute-list
    front: What is an attribute list, and what work does it save?
    back: >-
      One attribute's values, each tagged with its row, sorted once at the start. Dividing it
      between children keeps the order, so no node has to sort again.
  - id: running-counts
    front: How can one pass down a sorted attribute score every threshold?
    back: >-
      Keep class counts for each side. Each row that you pass moves from one side's counts to the
      other's, and the counts alone give the impurity.
    note: A threshold cannot fall between two equal values.
  - id: sliq
    front: How does SLIQ know which node each row has reached?
    back: >-
      From one class list, shared by all its presorted attribute lists, that gives each row's
      label and current leaf.
    note: That list has to fit in memory, which limits the size of the data.
  - id: sprint
    front: How does SPRINT get past SLIQ's limit on memory?
    back: >-
      It has no shared class list. Each entry of an attribute list carries its own label and row
      number, and the lists are divided among the children.
    note: That also makes the work easier to spread over several machines.

  # Strengths and limits
  - id: tree-readable
    front: A bank has to explain each loan that it refuses. Why might it choose a small tree?
    back: The path from root to leaf is the explanation, as a few plain tests that anyone can check.
  - id: tree-mixed-features
    front: Which kinds of feature can a decision tree use, and must they be scaled first?
    back: >-
      Both categories and numbers. Scaling is not needed, since a threshold depends only on the
      order of one feature's values.
  - id: tree-overfitting
    front: A tree grown until every leaf is pure does badly on new data. Why, and what helps?
    back: >-
      Its last splits fit the noise in a handful of rows. Limit its depth, demand larger leaves,
      or prune it.
  - id: tree-instability
    front: Why can changing a few training rows give a very different tree?
    back: >-
      They can tip a close contest between splits near the root, and everything below is then
      grown from different groups.
  - id: trees-on-tables
    front: Why try boosted trees before a neural network on a spreadsheet of data?
    back: >-
      They cope with few rows and mismatched scales, with little tuning. A table also lacks the
      structure, such as nearby pixels or word order, that networks gain from.
