"""The paper's errors as printed: mean test, least test, mean training, least training."""

LOGISTIC, RBF, LINEAR, BAYES = (
    "logistic regression",
    "RBF SVM",
    "linear SVM",
    "multinomial naive Bayes",
)
RANDOM, ALL, GRAPH = "100 random voters", "all voters, weighted", "graph metrics"

ERRORS: dict[tuple[str, str], tuple[float, ...]] = {
    (RANDOM, RBF): (0.3587, 0.2731, 0.3469, 0.2649),
    (RANDOM, LINEAR): (0.2822, 0.2222, 0.3030, 0.2434),
    (ALL, BAYES): (0.0272, 0.0, 0.0215, 0.0167),
    (ALL, LINEAR): (0.0369, 0.0, 0.0, 0.0),
    ("ANOVA, 40 voters", LOGISTIC): (0.0756, 0.0612, 0.1002, 0.0435),
    ("ANOVA, 40 voters", RBF): (0.0696, 0.0592, 0.0973, 0.04348),
    ("ANOVA, 40 voters", LINEAR): (0.0761, 0.0628, 0.1021, 0.0399),
    ("ANOVA, 18 voters", LOGISTIC): (0.1265, 0.0974, 0.1328, 0.0399),
    ("ANOVA, 18 voters", RBF): (0.1041, 0.0918, 0.1303, 0.0435),
    ("ANOVA, 18 voters", LINEAR): (0.1278, 0.0978, 0.1354, 0.0399),
    ("L1 SVC, 38 voters", LOGISTIC): (0.0595, 0.0507, 0.0742, 0.0362),
    ("L1 SVC, 38 voters", RBF): (0.0581, 0.0507, 0.0756, 0.0362),
    ("L1 SVC, 38 voters", LINEAR): (0.0600, 0.0978, 0.0731, 0.0362),
    ("L1 logistic, 7 voters", LOGISTIC): (0.1419, 0.1163, 0.1470, 0.0616),
    ("L1 logistic, 7 voters", RBF): (0.1355, 0.1180, 0.1473, 0.0543),
    ("L1 logistic, 7 voters", LINEAR): (0.1454, 0.1211, 0.1477, 0.0616),
    # The text gives "approximately 15%", and names no model.
    **{("recursive elimination", model): (0.15,) for model in (LOGISTIC, RBF, LINEAR)},
    (GRAPH, LOGISTIC): (0.3805, 0.3775, 0.3864, 0.2717),
    (GRAPH, RBF): (0.4455, 0.4262, 0.4483, 0.2862),
    (GRAPH, LINEAR): (0.3494, 0.3426, 0.3556, 0.2717),
}
