title: Entropy and information gain
goal: entropy
quiz: trees
cards: [entropy-formula, information-gain, gain-ratio, id3, c45]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Work out the entropy of ["a", "a", "a", "b"] on paper. You should get about 0.811, from two
    terms. What are the two shares?
  - >-
    information_gain needs the entropy of one list that holds every label, so build that list first,
    as a new one. Its length also gives you each group's weight.
  - >-
    Entropy and split information are one formula on two kinds of size: the sizes of the classes,
    and the sizes of the groups. A helper that takes a list of sizes can serve both. It must skip a
    size of 0.
