title: Clustering with k-means
pass_mark: 65%

goals:
  convergence:
    title: Follow k-means to its end, and say why the start matters
    cards: [kmeans-convergence, kmeans-restarts, kmeans-empty-cluster, squared-distance]
  choosing-k:
    title: Choose k, and know when to distrust the clusters
    lessons: [kmeans]
    cards: [elbow-method, squared-distance]

questions:
  - id: why-it-stops
    goal: convergence
    question: Why does k-means always settle?
    answer: No round can raise the total squared distance
    wrong:
      - Its steps are made smaller by a rate in each round
      - Each round fixes one more centroid for good
      - There is just one clustering at which it can rest
    explanation: Both assigning and moving lower that total or leave it alone, and there are only so many ways to group the points.

  - id: step-in-the-plane
    goal: convergence
    values:
      xs: sample(range(0, 11), 5)
      ys: integer(0, 10) for _ in range(5)
      a: (integer(1, 4), integer(1, 4))
      b: (integer(6, 9), integer(6, 9))
      leads: (x - b[0]) ** 2 + (y - b[1]) ** 2 - (x - a[0]) ** 2 - (y - a[1]) ** 2 for x, y in zip(xs, ys)
      own: zip(leads, zip(xs, ys)) | selectattr(0, "gt", 0) | map("last")
    require: len(own) in (2, 4) and 0 not in leads
    question: |
      Centroid A is at {{ a }} and centroid B is at {{ b }}. The points are:

          {{ zip(xs, ys) | join("  ") }}

      After one round of k-means, A is at exactly x = [[{{ (own | map("first") | sum) / len(own) }}]] and y = [[{{ (own | map("last") | sum) / len(own) }}]].
    explanation: The points nearer to A than to B are {{ own | join(", ") }}. A moves to the mean of their x and the mean of their y.

  - id: total-squared-distance
    goal: convergence
    values:
      points: sorted(sample(range(1, 16), 5))
      low: 2..5
      high: 10..14
      gaps: min(abs(point - low), abs(point - high)) for point in points
      squares: gap ** 2 for gap in gaps
    question: >
      Points lie on a line at {{ points | join(", ") }}, and the centroids are at {{ low }} and {{ high }}.
      What is the total squared distance from the points to their nearest centroids?
    answer: "{{ sum(squares) }}"
    decimals: 0
    mistakes:
      - answer: "{{ sum(gaps) }}"
        explanation: That is the total distance. Square each one before you add.
      - answer: "{{ sum(gaps) ** 2 }}"
        explanation: That squares the total. Square each distance first.
    explanation: The distances are {{ gaps | join(", ") }}, so the total is {{ squares | join(" + ") }} = {{ sum(squares) }}.

  - id: settled-is-best
    goal: convergence
    question: Once k-means has converged, no other clustering with the same k can have a lower total squared distance.
    answer: false
    explanation: It stops where one more round changes nothing. Two centroids can be stuck in one group while a third straddles two.

  - id: which-run
    goal: convergence
    question: You run k-means ten times with the same k, from different starts. Which result should you keep?
    answer: The one with the lowest total squared distance
    wrong:
      - The one that converged in the fewest rounds
      - The one whose clusters are the most equal in size
      - answer: The mean of the ten sets of centroids
        explanation: Runs number their clusters differently, so the mean would blend unrelated centroids.
    explanation: That total is what k-means tries to lower, and with k fixed it compares runs fairly.

  - id: find-the-elbow
    goal: choosing-k
    values:
      elbow: 2..5
      floor: 20..40
      steep: 90..140
      totals: floor + 4 * (7 - k) + steep * max(0, elbow - k) + integer(0, 2) for k in range(1, 8)
    question: |
      Which k does the elbow method suggest?

      {{ table(["k"] + range(1, 8), [["total squared distance"] + totals]) }}
    answer: "{{ elbow }}"
    decimals: 0
    mistakes:
      - answer: "7"
        explanation: The largest k nearly always has the lowest total. Look for where the fall flattens.
    explanation: >
      Going to k = {{ elbow }} saves {{ totals[elbow - 2] - totals[elbow - 1] }},
      and the next cluster saves only {{ totals[elbow - 1] - totals[elbow] }}. Real data may have no such clear bend.

  - id: one-each
    goal: choosing-k
    question: There are 30 different points. What is the lowest total squared distance that k = 30 can give?
    answer: 0
    explanation: Each point gets a centroid to itself. That perfect score says nothing, so k cannot be chosen by the lowest total.

  - id: hard-shapes
    goal: choosing-k
    question: Even with k = 2, which of these is k-means likely to get wrong?
    answer:
      - One ring of points inside another
      - Two long, thin bands lying close together
    wrong:
      - Two round groups of the same size, far apart
      - Two tight balls in ten dimensions, far apart
    explanation: Each point goes to its nearest centroid, so two clusters are parted by a straight cut, and compact groups are favoured.

  - id: noise
    goal: choosing-k
    question: Points are scattered evenly at random over a square. What does k-means do with k = 4?
    answer: It returns four clusters, as it would for any data
    wrong:
      - It keeps on moving its centroids, and never settles
      - It merges the centroids into one
      - It leaves three of the clusters empty
    explanation: It has no way to say "there are no groups". Plot the result, or compare it with noise, before you believe it.

  - id: explain-scale
    goal: choosing-k
    question: You cluster people by age in years and income in pounds, with no rescaling. What goes wrong?
    model_answer: >
      Incomes differ by thousands and ages by tens, so income alone decides the distances, and the
      clusters are bands of income. Put the features on like scales first.
