title: A random forest
goal: forests
quiz: ensembles
cards: [random-forest, bootstrap-sample, feature-subset, forest-vote, out-of-bag]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Rows are drawn like throws of a die, and features like cards dealt from a pack. Look through the
    methods of random.Random for one of each kind.
  - >-
    Write `predictions` out as a table, with a line for each tree. A vote reads down one column. A
    helper that picks the winner from a list of votes will serve you twice.
  - >-
    For the out-of-bag error, go row by row, and keep two counts: the rows that had any voter, and
    those of them that the vote got wrong. Check the first count before you divide.
show_test_messages: false
