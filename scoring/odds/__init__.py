"""The odds of making the cut: simulated, and proven where they can be."""
