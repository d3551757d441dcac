"""The command line: a thin skin on the library, with one module for each group of commands."""
