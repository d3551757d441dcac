"""The pages' pictures: collected once the text is published, and shown to readers."""
