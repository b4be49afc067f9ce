import numpy as np


def kmeans_rounds(points, centroids, step, max_rounds=100):
    history = np.array([centroids], dtype=float)
    while len(history) <= max_rounds:
        centroids = step(points, [tuple(centroid) for centroid in history[-1]])
        if np.array_equal(centroids, history[-1]):
            break
        history = np.concatenate([history, [centroids]])
    return history


def total_squared_distance(points, centroids):
    gaps = np.array(points)[:, None] - np.array(centroids)
    return (np.linalg.norm(gaps, axis=2).min(axis=1) ** 2).sum()


def best_of_starts(points, starts, step):
    ends = [kmeans_rounds(points, start, step)[-1] for start in starts]
    totals = np.array([total_squared_distance(points, end) for end in ends])
    return ends[totals.argmin()], totals.min()


def elbow_curve(points, starts, step):
    sizes = np.array([len(start) for start in starts])
    totals = np.array([best_of_starts(points, [start], step)[1] for start in starts])
    return np.array([(k, totals[sizes == k].min()) for k in np.unique(sizes)])
