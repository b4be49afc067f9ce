title: Gini impurity
goal: gini
quiz: level-check
cards: [gini-impurity, gini-formula, gini-empty, gini-worst, gini-split]
forbid:
  imports: [sklearn, scipy]
hints:
  - Work out ["a", "a", "b", "c"] on paper first. You should get 0.625. What did you have to count?
  - >-
    You cannot know the classes in advance, so let the list tell you. A dictionary or
    collections.Counter gives each different label with its count. Deal with the empty list before
    you divide by its length.
  - >-
    weighted_gini can call gini once for each group. A group's weight is its size over the number of
    labels in all the groups together, so find that number first, and ask what to do when it is 0.
