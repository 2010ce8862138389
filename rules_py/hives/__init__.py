"""Wretched Hives: proficiency tiers, critical saves, blueprints and engineers, for SW5e."""
