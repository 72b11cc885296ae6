"""The methods, a package for each family."""
