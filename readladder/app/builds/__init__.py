"""Making and publishing a domain's build, and reporting on it."""
