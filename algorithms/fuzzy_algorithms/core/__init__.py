"""What every method is built from: parameters, results, progress and compiled loops."""
