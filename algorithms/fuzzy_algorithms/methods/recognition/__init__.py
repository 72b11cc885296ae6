"""Recognition of samples by their nearest prototypes."""
