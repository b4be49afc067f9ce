title: One round of k-means
goal: kmeans
quiz: level-check
cards: [k-means, centroid, euclidean-distance, kmeans-assign, kmeans-update, kmeans-empty-cluster]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Solve it for one point first: measure its distance to every centroid, and keep the position of
    the smallest. When a later centroid is exactly as near, should it replace the one that you have?
  - >-
    kmeans_step can call assign. Sort all the points into one list for each centroid before any
    centroid moves. Beware that [[]] * 3 is the same list three times over.
  - >-
    The mean of some points is a point: the mean of their first coordinates, then of their second,
    and so on for as many as they have. Build a new list of centroids, and check for a centroid with
    no points before you divide.
