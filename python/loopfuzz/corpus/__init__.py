"""The cases that fuzzing starts from."""
