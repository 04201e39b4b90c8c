"""Running a notebook with no kernel: to draw its page ahead, and in the visitor's browser."""
