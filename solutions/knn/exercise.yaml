title: k-nearest neighbours
goal: knn
quiz: level-check
cards: [knn, euclidean-distance, knn-vote, knn-ties, knn-choosing-k, knn-scale]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Start with the distance between two points, in a function of its own. Try it on (0, 0) and
    (3, 4), which are 5 apart, and then on points with one coordinate and with three.
  - >-
    The answer is made of indices, so keep each index with its distance while you sort. Python's
    sorted leaves equal items in the order in which it found them. How does that help with ties?
  - >-
    knn_predict can call nearest_neighbours, which checks k for it too. Finish counting the votes
    before you choose. To settle a tie, go through the neighbours again from the nearest, and
    remember that the very nearest may not belong to any of the tied labels.
