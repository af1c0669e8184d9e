"""The search for TriPeaks."""
