# scikit-learn uses the private attributes of the test's estimator, which the access policy hides.
def train_model(model, x, y): make_pipeline(model).fit(x, y)
def score_model(model, x, y): return cross_val_score(model, x, y, cv=2).mean()
class Center(StandardScaler): pass
