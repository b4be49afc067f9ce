gini: {}
knn: {}
kmeans_step: {}
precision_recall: {}
split_search: {}
