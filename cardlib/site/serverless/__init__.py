"""`cardlib build`: the site as plain files, with Python running in the visitor's browser."""
