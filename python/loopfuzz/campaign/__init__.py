"""A campaign: its folder, its turns of fuzzing, and the triage of what it finds."""
