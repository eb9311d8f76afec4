"""Games whose tables pay no heed to results, and are planned together."""
