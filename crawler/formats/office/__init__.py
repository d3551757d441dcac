"""What Word, PowerPoint and OpenDocument files have in common."""
