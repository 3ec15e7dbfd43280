"""Assembles report.html and walkthrough.html from the files of web/."""
