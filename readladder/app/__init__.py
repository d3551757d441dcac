"""The operations that the command line, the web app and Python programs call."""
