from statistics import multimode


def bootstrap_sample(n, rng):
    sample = []
    while len(sample) < n:
        sample.append(rng.randint(0, n - 1))
    return sorted(sample)


def feature_subset(n_features, size, rng):
    if size < 1 or size > n_features:
        raise ValueError("bad size")
    features = list(range(n_features))
    rng.shuffle(features)
    return features[:size]


def forest_vote(predictions):
    answers = []
    for i in range(len(predictions[0])):
        answers.append(min(multimode(tree[i] for tree in predictions)))
    return answers


def out_of_bag_error(samples, predictions, labels):
    asked = right = 0
    for i in range(len(labels)):
        voters = [predictions[t] for t in range(len(samples)) if samples[t].count(i) == 0]
        if voters:
            asked += 1
            if forest_vote(voters)[i] == labels[i]:
                right += 1
    if asked > 0:
        return 1 - right / asked
    return None
