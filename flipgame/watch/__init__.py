"""Run a reader's code under guard, and record its calls. Every interpreter trick is here."""
