"""Files for people and services: the HTML page, results for CI, and upstream issues."""
