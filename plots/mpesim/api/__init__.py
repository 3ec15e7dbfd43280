"""What a script calls: `run`, `explain` and `plot`. Each runs the command."""
