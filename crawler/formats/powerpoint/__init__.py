"""From a PowerPoint file to a draft."""
