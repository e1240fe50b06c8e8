"""The half that shares a process with student code. It never sees an expected value."""
