"""The c-means family, on one engine."""
