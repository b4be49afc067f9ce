title: Attribute lists (SLIQ and SPRINT)
goal: scalable-trees
quiz: trees
cards: [sliq, sprint, attribute-list, running-counts]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Write the entries of a small list on cards, in order, and move them one at a time from a right
    pile to a left pile. At which moments could a threshold lie between the piles?
  - >-
    Python's sort keeps equal items in their order, if its key is the value alone. In
    running_counts, record before you count, record only when the value changes, and record a copy
    of the dict.
  - >-
    In best_threshold, the counts on the right are the whole list's counts minus those below, and
    counts are all that an impurity needs. In split_lists, first collect the row numbers that go
    left in a set.
show_test_messages: false
