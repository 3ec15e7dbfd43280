"""Draws with matplotlib, and writes no file."""
