"""Publishing a campaign on GitHub Pages, from this machine or from GitHub Actions."""
