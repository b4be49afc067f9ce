title: Decision boundaries

goals:
  boundaries:
    title: Tell algorithms apart by the boundaries that they draw
    review: Follow the edge of each dotted region. Is it straight, made of boxes, or ragged?
    cards: [decision-boundary, knn, knn-choosing-k, decision-tree, logistic-regression]

questions:
  - id: which-algorithm
    goal: boundaries
    question: |
      Three classifiers learned from the same points. Each predicts O in its dotted region, and X elsewhere. Which algorithm drew each boundary?

        Picture A                 Picture B                 Picture C
        +----------------------+  +----------------------+  +----------------------+
        |         ...O.........|  |       .....O.........|  |    ........O.........|
        |  X      .........O...|  |  X   ............O...|  |  X  .............O...|
        |         O............|  |       ..O............|  |       ..O............|
        |     X   .....O.......|  |     X  ......O.......|  |     X  ......O.......|
        |         ...........O.|  |           .........O.|  |         ...........O.|
        | X      X...O.........|  | X      X  .O.........|  | X      X  .O.........|
        |      X  ........O....|  |      X    ......O....|  |      X     .....O....|
        |         .............|  | ....          .......|  |              ........|
        |    O    X   X      O |  |....O..  X   X   ...O.|  |    O    X   X .....O.|
        |                      |  |   ...            ....|  |                ......|
        | X     X        X     |  | X     X        X   ..|  | X     X        X ....|
        +----------------------+  +----------------------+  +----------------------+
    pairs:
      Picture A: A decision tree
      Picture B: kNN with k = 1
      Picture C: Logistic regression
    explanation: >
      A tree asks about one feature at a time, so the edges in A are all upright or level. With k = 1
      even the stray O at the bottom left claims the ground around it, which makes the island in B.
      Logistic regression can draw only one straight line, at any angle, as in C.

  - id: two-values-of-k
    goal: boundaries
    question: |
      Both of these were drawn by kNN, which predicts O in the dotted region. Which has the larger k?

        Picture A                 Picture B
        +----------------------+  +----------------------+
        |       .....O.........|  |       .....O.........|
        |  X    ...........O...|  |  X   ............O...|
        |       ..O............|  |       ..O............|
        |     X  ......O.......|  |     X  ......O.......|
        |          ..........O.|  |           .........O.|
        | X      X  .O.........|  | X      X  .O.........|
        |      X       ...O....|  |      X    ......O....|
        |               .......|  | ....          .......|
        |    O    X   X  ....O.|  |....O..  X   X   ...O.|
        |                  ....|  |   ...            ....|
        | X     X        X   ..|  | X     X        X   ..|
        +----------------------+  +----------------------+
    answer: Picture A
    wrong:
      - answer: Picture B
        explanation: Only a very small k lets one stray point win the vote around itself.
      - answer: They have the same k
        explanation: kNN has no randomness, so the same points and the same k give the same picture.
    explanation: >
      A has k = 7, so the X points around the stray O outvote it. B has k = 1, and copies every
      point, right or wrong. That is overfitting.
