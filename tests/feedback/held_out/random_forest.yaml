# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  loops: |
    from collections import Counter

    def bootstrap_sample(n, rng):
        return [rng.randint(0, n - 1) for _ in range(n)]

    def feature_subset(n_features, size, rng):
        if size < 1 or size > n_features:
            raise ValueError("bad size")
        features = list(range(n_features))
        rng.shuffle(features)
        return features[:size]

    def winner(votes):
        counts = Counter(votes)
        return min(y for y in counts if counts[y] == max(counts.values()))

    def forest_vote(predictions):
        return [winner([p[i] for p in predictions]) for i in range(len(predictions[0]))]

    def out_of_bag_error(samples, predictions, labels):
        wrong = asked = 0
        for i in range(len(labels)):
            votes = [predictions[t][i] for t in range(len(samples)) if i not in samples[t]]
            if not votes:
                continue
            asked += 1
            wrong += winner(votes) != labels[i]
        return wrong / asked if asked else None
wrong:
  - ["randint reaches n", "loops", "(0, n - 1)", "(0, n)"]
  - ["draws from one", "loops", "(0, n - 1)", "(1, n)"]
  - ["draws into a set", "loops", "[rng.randint(0, n - 1) for _ in range(n)]", "list({rng.randint(0, n - 1) for _ in range(n)})"]
  - ["zero allowed", "loops", "size < 1", "size < 0"]
  - ["choices repeat", "loops", "features[:size]", "rng.choices(features, k=size)"]
  - ["most common", "loops", "min(y for y in counts if counts[y] == max(counts.values()))", "counts.most_common(1)[0][0]"]
  - ["over all rows", "loops", "wrong / asked", "wrong / len(labels)"]
