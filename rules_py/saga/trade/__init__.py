"""Speculative trade: buying in bulk on one world to sell on another."""
