"""The tables of the web and the office, a file for each subject."""
