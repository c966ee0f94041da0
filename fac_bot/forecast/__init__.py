"""Training, backtests, saved models and the verdict. Only `fitting` imports scikit-learn."""
