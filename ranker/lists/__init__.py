"""Reading lists: pages and sections that a teacher has collected under one link."""
