"""Reading the `data` folder of a campaign."""
