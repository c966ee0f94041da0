"""Rebuilds the reader's classifier from the training sentences.

python -m corpus.build
"""

from collections import defaultdict
from collections.abc import Sequence

from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from corpus.sentences import Example, examples
from fac_bot.processes.fac.wording.acts import ACTS, Act
from fac_bot.processes.fac.wording.classifier import SAVED, UNIT, Classifier, features_of, name_of

# Both were chosen by cross-validation on the training sentences.
_STRENGTH, _LEAST_WEIGHT = 3.0, 0.28


def train(training: Sequence[Example]) -> Classifier:
    vectorizer = CountVectorizer(
        analyzer=lambda sentence: map(name_of, features_of(sentence)), min_df=2
    )
    x = vectorizer.fit_transform([example.sentence for example in training]).tocsc()
    names = vectorizer.get_feature_names_out()
    bias: dict[Act, int] = {}
    weights: dict[str, dict[Act, int]] = defaultdict(dict)
    for act in ACTS:
        y = [act in example.acts for example in training]
        # Fitted again on the features that count, which keeps the file small and scoring quick.
        kept = abs(_fit(x, y).coef_[0]) >= _LEAST_WEIGHT
        fitted = _fit(x[:, kept], y)
        bias[act] = round(UNIT * fitted.intercept_[0])
        for name, weight in zip(names[kept], fitted.coef_[0], strict=True):
            weights[name][act] = round(UNIT * weight)
    return Classifier(bias, dict(weights))


def _fit(x: object, y: list[bool]) -> LogisticRegression:
    return LogisticRegression(
        C=_STRENGTH, solver="liblinear", intercept_scaling=5, random_state=0
    ).fit(x, y)


if __name__ == "__main__":
    SAVED.write_text(train(examples("training")).to_json(), "utf-8")
