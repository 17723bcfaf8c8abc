"""Compares graphlint's knowledge of ops with real TensorFlow, on generated graphs."""
