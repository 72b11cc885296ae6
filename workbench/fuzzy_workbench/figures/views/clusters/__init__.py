"""Views of objects in clusters, and of the clusters' centres."""
