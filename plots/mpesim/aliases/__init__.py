"""Released modules that have moved. `mpesim.running` finds running.py here, and so on."""
