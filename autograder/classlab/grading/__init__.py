"""From a student's files to a result, for one student or a class."""
