# Model-written and model-labelled, with the known mistakes in view. The format is that of gini.yaml.
styles:
  numpy: |
    import numpy as np

    def entropy(labels):
        _, counts = np.unique(labels, return_counts=True)
        p = counts / counts.sum()
        return float(-(p * np.log2(p)).sum())

    def information_gain(groups):
        everything = sum(groups, [])
        if len(everything) == 0:
            return 0.0
        rest = 0
        for g in groups:
            rest += len(g) / len(everything) * entropy(g)
        return entropy(everything) - rest

    def gain_ratio(groups):
        sizes = np.array([len(g) for g in groups if g])
        if len(sizes) < 2:
            return 0.0
        q = sizes / sizes.sum()
        return information_gain(groups) / -(q * np.log2(q)).sum()
wrong:
  - ["natural log", "numpy", "np.log2(p)", "np.log(p)"]
  - ["rounds to six digits", "numpy", "float(-(p * np.log2(p)).sum())", "round(float(-(p * np.log2(p)).sum()), 6)"]
  - ["assigns in the loop", "numpy", "rest +=", "rest ="]
  - ["plain mean", "numpy", "len(g) / len(everything)", "1 / len(groups)"]
  - ["split information in nats", "numpy", "np.log2(q)", "np.log(q)"]
  - ["counts empty groups", "numpy", " if g]", "]"]
