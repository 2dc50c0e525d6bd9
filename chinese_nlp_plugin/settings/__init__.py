"""What the settings of a project say: its config, which files to check, and its baseline."""
