"""The `cardlib` command and the site that it serves."""
