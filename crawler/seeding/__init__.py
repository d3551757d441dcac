"""What a seeding is to do, whom it asks, which results are on the subject, and how it ended."""
