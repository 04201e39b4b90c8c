"""The score sheet for a real table: `keeper` is the widget, and each game has its form."""
