"""The figures that the paper reports."""

SUMMARY = {
    "subjects": 2619,
    "sessions": 3196,
    "passed": 2633,
    "failed": 563,
    "comments": 77821,
    "users": 4940,
    "nominators": 1272,
    "mean days": 11,
    "mean comments, passed": 25.49,
    "mean comments, failed": 19.03,
    "mean votes, passed": 7.42,
    "mean votes, failed": 5.11,
}
CORRELATIONS = {("N", "S"): 0.546, ("N", "C"): 0.469, ("S", "C"): 0.921}
COVERED = {"N": 2589, "S": 2882, "C": 2794, "L": 2864, "Co": 1501, "Ag": 1184, "Dg": 834}
JACCARD = {
    ("N", "S"): 0.266,
    ("N", "C"): 0.351,
    ("N", "L"): 0.250,
    ("S", "C"): 0.538,
    ("S", "L"): 0.695,
    ("C", "L"): 0.429,
    ("Co", "Ag"): 0.136,
    ("Co", "Dg"): 0.0,
    ("Ag", "Dg"): 0.0,
}

# PR-AUC on failures.
PRIOR = 0.176
DISCUSSION = {("g+c",): 0.402, ("v",): 0.816, ("g+c", "v"): 0.822}
# In the order e, c, p, s.
USERS = {
    "N": (0.438, 0.432, 0.511, 0.468),
    "S": (0.439, 0.413, 0.590, 0.470),
    "C": (0.446, 0.429, 0.558, 0.460),
    "L": (0.440, 0.406, 0.586, 0.469),
}
# In the order e, c, p1, p2.
PAIRS = {
    "Co": (0.383, 0.369, 0.556, 0.552),
    "Ag": (0.397, 0.388, 0.571, 0.572),
    "Dg": (0.375, 0.377, 0.568, 0.560),
}
COMBINED = {
    ("S(p)", "Ag(p1)"): 0.593,
    ("S(p)", "Ag(p2)"): 0.592,
    ("L(p)", "Ag(p1)"): 0.598,
    ("L(p)", "Ag(p2)"): 0.598,
}
