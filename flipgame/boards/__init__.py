"""The Flip Game for callers: boards as people type them, checked rules, answers and reasons."""
