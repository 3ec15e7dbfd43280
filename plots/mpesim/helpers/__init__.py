"""The processes that the command starts, each by way of `launch`."""
