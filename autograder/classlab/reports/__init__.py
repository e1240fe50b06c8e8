"""What a run leaves behind: the output folder, its pages and sheets, and the closing summary."""
