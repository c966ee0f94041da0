"""scikit-learn's RBF SVM, with its kernel from matrix products in place of libsvm's loops."""

from typing import Any

import numpy as np
from scipy import sparse
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from fac_bot.studies.study import Mask

_ROWS_AT_ONCE = 500
# Up to this many rows the whole kernel matrix is held, which takes 290 MB.
_MOST_HELD = 6000


class RbfSvm:
    def fit(self, x: Any, passed: Mask) -> "RbfSvm":
        x = _dense(x)
        # The default of SVC, gamma="scale".
        self._gamma = 1 / (x.shape[1] * x.var()) if x.var() else 1.0
        if len(x) <= _MOST_HELD:
            self._svm = SVC(kernel="precomputed").fit(rbf_kernel(x, gamma=self._gamma), passed)
        else:
            self._svm = SVC(gamma=self._gamma).fit(x, passed)
        self._supports = x[self._svm.support_]
        return self

    def predict(self, x: Any) -> Mask:
        x = _dense(x)
        scores = [
            rbf_kernel(x[start : start + _ROWS_AT_ONCE], self._supports, self._gamma)
            @ self._svm.dual_coef_[0]
            for start in range(0, len(x), _ROWS_AT_ONCE)
        ]
        return np.concatenate(scores) > -float(self._svm.intercept_[0])


def _dense(x: Any) -> Any:
    return x.toarray() if sparse.issparse(x) else x
