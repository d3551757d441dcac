"""What every layer uses: errors, settings, pages, the scale, arrays, executors and files."""
