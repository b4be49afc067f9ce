title: All of k-means
goal: convergence
quiz: clustering
cards: [k-means, kmeans-convergence, squared-distance, kmeans-restarts, elbow-method]
forbid:
  imports: [sklearn, scipy]
hints:
  - >-
    Follow the halve example by hand. step is called four times, and the history has four items. Why
    not five?
  - >-
    Begin the history with the start. In each round, give step the last item, and compare what comes
    back with that item before you add it. Two lists of tuples can be compared with ==.
  - >-
    best_of_starts needs only the last item of each history. For elbow_curve, first sort the starts
    into a dict by their length, and then let best_of_starts do the work for each k.
