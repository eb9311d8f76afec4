"""Speed and memory targets. Run them with `python -m benchmarks [NAME...]`."""
