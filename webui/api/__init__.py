"""The JSON API: questions that anyone may ask, and changes for the operator."""
