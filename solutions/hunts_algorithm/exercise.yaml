title: Hunt's algorithm
goal: hunt
quiz: trees
cards: [hunts-algorithm, hunt-stopping, binning, tree-rules, id3, c45]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Do the stub's example by hand. Which lists of labels does the sky make, and which does the trip
    make? What does pure_groups say of each? For binning, look at how many edges a value has
    reached.
  - >-
    A dict from each value of an attribute to the row numbers that have it tells you whether the
    attribute is usable, what its groups are, and which rows go down each branch.
  - >-
    hunt_tree need not remember which attributes it has used, since each has only one value further
    down. Scores may be negative, so do not start the best at 0. For the rules, let a helper carry
    the conditions so far, and give each branch its own longer copy.
