"""Each mistake's short name, with the lesson and heading to read again.

Reports keep these names in saved notebooks, so a name never changes.
"""

SECTIONS = {
    "cannot-run": ("00_the_game", "How to use a notebook"),
    "error": ("00_the_game", "The rules in Python"),
    "endless-loop": ("00_the_game", "The rules in Python"),
    "illegal-move": ("00_the_game", "Making a move"),
    "no-undo": ("00_the_game", "Making a move"),
    "counts-moves": ("00_the_game", "Your choice matters"),
    "no-move-wins": ("01_backtracking", "Work back from the end"),
    "constant-answer": ("01_backtracking", "Work back from the end"),
    "chance": ("01_backtracking", "Work back from the end"),
    "could-win": ("01_backtracking", "The fix is one word"),
    "missed-move": ("01_backtracking", "One ply is enough"),
    "misread-answers": ("01_backtracking", "One ply is enough"),
    "wrong-player": ("01_backtracking", "One ply is enough"),
    "no-answer": ("01_backtracking", "One ply is enough"),
    "endless-recursion": ("01_backtracking", "One ply is enough"),
    "too-slow": ("02_memoization", "Write the answers down"),
    "out-of-memory": ("02_memoization", "Is it polynomial now?"),
    "wrong-memo-entry": ("02_memoization", "Write the answers down"),
    "poisoned-memo": ("02_memoization", "A memo that lies"),
    "stale-memo": ("02_memoization", "A memo that lies"),
    "drops-a-run": ("03_runs", "What a board really is"),
    "set-of-runs": ("03_runs", "What a board really is"),
    "win-or-lose-parts": ("03_runs", "Can we solve the runs one at a time?"),
    "lengths-as-heaps": ("05_grundy_numbers", "Weigh a run against a heap"),
    "wrong-mex": ("05_grundy_numbers", "Find the rule"),
    "adds-values": ("05_grundy_numbers", "Boards with several runs"),
    "4k+1-rumour": ("05_grundy_numbers", "The solver"),
    "period-too-early": ("06_the_pattern", "Wrap the table"),
    "too-deep": ("02_memoization", "Let Python keep the memo"),
}
