"""What every ruleset stands on: rule values, inputs, dice, odds, results and records."""
