"""What people read after a run: the pages, grades.csv and the closing summary."""
