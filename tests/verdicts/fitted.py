"""Classifiers with an L1 penalty, which scikit-learn asks for in another way before 1.8."""

from sklearn.linear_model import LogisticRegression, LogisticRegressionCV

IS_OLD = LogisticRegression().get_params().get("penalty") == "l2"


def logistic(l1_ratio=1, **settings):
    if IS_OLD and l1_ratio == 1:
        return LogisticRegression(penalty="l1", random_state=0, **settings)
    penalty = {"penalty": "elasticnet"} if IS_OLD else {}
    return LogisticRegression(l1_ratio=l1_ratio, random_state=0, **penalty, **settings)


def logistic_cv(l1_ratios, **settings):
    settings |= {"cv": 2, "scoring": "neg_log_loss", "solver": "saga", "random_state": 0}
    if not IS_OLD:
        return LogisticRegressionCV(l1_ratios=l1_ratios, use_legacy_attributes=False, **settings)
    if l1_ratios == [1]:
        return LogisticRegressionCV(penalty="l1", **settings)
    return LogisticRegressionCV(penalty="elasticnet", l1_ratios=l1_ratios, **settings)
