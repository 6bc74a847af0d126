"""Tell which tables were memos, whose answers went into them, and which calls they answered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from flipgame.watch.labels import Question
from flipgame.watch.recording import Run, Seen
from flipgame.watch.scopes import UNKNOWN, same
from flipgame.watch.tables import GONE, CacheTable, Change, Table


@dataclass
class Filing:
    """A table that holds the calls' answers."""

    table: Table
    owners: dict[int, int] = field(default_factory=dict)  # the call that each change is about
    stored: dict[int, Change] = field(default_factory=dict)  # the entry with each call's answer
    by_callers: bool = False  # some answers went in only after their calls had returned


def filings(runs: Sequence[Run], questions: Sequence[Sequence[Question]]) -> list[Filing]:
    """The memos of the first run. In a short one any table may look like a memo by chance, so
    one that was written to in another run must look like a memo there too."""
    found = [
        [(table, _filing(run, keys, table)) for table in run.tables.values() if table.changes]
        for run, keys in zip(runs, ([*map(_keys, asked)] for asked in questions), strict=True)
    ]
    others = [pair for pairs in found[1:] for pair in pairs]
    doubted = {t.name for t, _ in others} - {t.name for t, filing in others if filing}
    return [filing for table, filing in found[0] if filing and table.name not in doubted]


def _filing(run: Run, keys: list[list[Any]], table: Table) -> Filing | None:
    """A table is a memo if at least half of what is written is about a call, and answers are."""
    filing, written, calls = Filing(table), 0, run.calls
    for number, change in enumerate(table.changes):
        owner = None if change.value is GONE else _owner(run, keys, table, change)
        if owner is not None and (len(table.users) > 1 or owner in table.users):
            filing.owners[number] = owner
            filing.stored[owner] = change
        written += change.value is not GONE and change.step > table.born
    last = {i: change for i, change in filing.stored.items() if calls[i].returned}
    # What is written before the search is no answer: it counts visits, or it holds a place.
    early = [
        c.step <= calls[calls[i].children[0]].began for i, c in last.items() if calls[i].children
    ]
    pairs = {i: (change.value, calls[i].value) for i, change in last.items()}
    coded = not any(early) and _is_code([*pairs.values()])
    filing.stored = {i: last[i] for i, pair in pairs.items() if coded or _holds(*pair)}
    scratch = len(table.users) == 1 and table.born > calls[min(table.users)].began
    filing.by_callers = any(c.step > (calls[i].ended or 0) for i, c in filing.stored.items())
    lasting = not scratch or isinstance(table.box, dict)
    if filing.stored and lasting and 2 * len(filing.owners) >= written:
        return None if early and all(early) else filing
    return None


def hits(run: Run, questions: Sequence[Question], found: Sequence[Filing]) -> set[int]:
    """The calls that a memo answered.

    Such a call asks nothing, and its answer stands in the memo. That is not enough: a board with
    no move asks nothing either. It must also have taken another way than the call that stored it.
    """
    calls = run.calls
    sure = {i for i, call in enumerate(calls) if call.cached}
    storing = {i for filing in found for i in filing.stored}
    quiet = {i for i, c in enumerate(calls) if c.returned and not c.children} - storing
    alike: set[int] = set()  # hits, if they took the same way as a sure one
    for filing in found:
        if isinstance(filing.table, CacheTable):
            continue
        for index, storer in _already_there(run, questions, filing, quiet):
            if storer is None:
                alike.add(index)
            elif storer.children or storer.route != calls[index].route:
                sure |= {index} if same(calls[index].value, storer.value) else set()
    searching = {frozenset(calls[i].route) for i in storing if not calls[i].children}
    ways = {frozenset(calls[i].route) for i in sure} - searching
    return sure | {i for i in alike if frozenset(calls[i].route) in ways}


def _already_there(
    run: Run, questions: Sequence[Question], filing: Filing, quiet: set[int]
) -> Iterator[tuple[int, Seen | None]]:
    """Each quiet call whose entry may have been in the memo, and the call known to have put it."""
    calls, changes = run.calls, filing.table.changes
    key_of = {(calls[i].name, questions[i].about): c.key for i, c in filing.stored.items()}
    # The variables in which the function keeps a key that it has worked out.
    kept_in = [
        {name for name, value in calls[i].variables.items() if same(value, change.key)}
        for i, change in filing.stored.items()
    ]
    names = set.intersection(*kept_in)
    unnamed = not names and any(c.key not in _keys(questions[i]) for i, c in filing.stored.items())
    held: dict[Any, int | None] = {}
    done = 0
    for index in sorted(quiet & filing.table.users):
        call = calls[index]
        while done < len(changes) and changes[done].step <= call.began:
            held[changes[done].key] = filing.owners.get(done)
            if changes[done].value is GONE:
                del held[changes[done].key]
            done += 1
        keys = [call.variables[name] for name in names if name in call.variables]
        keys += [key_of.get((call.name, questions[index].about), GONE), *_keys(questions[index])]
        owners = [held[key] for key in keys if key in held]
        if owners or (unnamed and held):
            owner = owners[0] if owners else None
            yield index, calls[owner] if owner is not None and owner in filing.stored else None


def _keys(question: Question) -> list[Any]:
    """The plain ways to file a question."""
    about, position, others = question.about, question.position, question.others.values()
    if about is UNKNOWN:
        return []
    forms = [about] if position is None or position == about else [about, position]
    forms += [tuple(about)] if isinstance(about, str) else []
    return [*forms, *((form, *others) for form in forms)]


def _owner(run: Run, keys: list[list[Any]], table: Table, change: Change) -> int | None:
    """The call that an entry is about: the one that had just returned, or the one then running."""
    step, calls = change.step, run.calls
    kind, index = run.steps[step] if step < len(run.steps) else ("end", None)
    if isinstance(table, CacheTable):
        return index
    running = calls[index].parent if index is not None and kind == "call" else index
    returned = run.steps[step - 1][1] if step and run.steps[step - 1][0] == "return" else None
    if step == table.born and running not in table.users:
        return None
    for call in (returned, running):
        if call is not None and change.key in keys[call]:
            return call
    # A key that was worked out, such as the sorted runs.
    ending = running if kind == "return" else None
    if isinstance(table.box, dict):
        for call in (ending, returned):
            if call is not None and _holds(change.value, calls[call].value):
                return call
    if ending is not None and any(same(change.key, v) for v in calls[ending].variables.values()):
        return ending if not isinstance(table.box, list) else None
    return None


def _holds(entry: object, value: object) -> bool:
    """Is this entry the value, or the value with more beside it, such as the best move?"""
    return same(entry, value) or (isinstance(entry, tuple) and any(same(e, value) for e in entry))


def _is_code(pairs: list[tuple[Any, Any]]) -> bool:
    """Does each entry stand for one answer, as 1 and 2 may, or being in a set of lost boards?"""
    if not all(isinstance(part, int | str | None) for pair in pairs for part in pair):
        return False
    return len(set(pairs)) == len({entry for entry, _ in pairs}) == len({v for _, v in pairs})
