"""From an author's two files to keys and handouts, and the proof that they are fair."""
