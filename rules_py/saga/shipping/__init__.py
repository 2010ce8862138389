"""Carrying passengers and freight for pay."""
