title: A CART decision tree
goal: tree-building
quiz: trees
cards: [decision-tree, cart, tree-depth, majority-leaf, feature-importance]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Draw the tree from the top of the stub, and follow a row down it with your finger. Each side of
    a question is itself a whole tree, and isinstance(tree, tuple) tells a question from a leaf.
  - >-
    grow_tree can call itself. Deal with the three reasons for a leaf first. After those, what are
    the rows, the labels and the depth limit of each side?
  - >-
    Write a helper that divides the rows and their labels together by one question.
    feature_importance can use it too: walk the tree with the rows that reach each node, add to one
    total for each feature, and divide only at the very end.
show_test_messages: false
