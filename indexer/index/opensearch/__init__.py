"""The text index on an OpenSearch cluster."""
