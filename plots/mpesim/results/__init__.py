"""Reads what the command gives, chooses among its rows, and names its columns and cells."""
