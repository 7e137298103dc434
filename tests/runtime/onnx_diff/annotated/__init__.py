"""Models with true and false annotations, each run as it is saved."""
