"""How builds, previews and search fare as a campaign grows. Run `python -m benchmarks.scale`."""
