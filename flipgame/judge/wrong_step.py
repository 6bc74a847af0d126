"""Find the call that answered wrongly although the calls under it were right, and say what it did.

A search may go two moves at a time, tidy its positions or split them into parts. So a call is
blamed for its moves, or for its reading of the answers, only if the traces show a plain search.
"""

from collections import Counter
from dataclasses import dataclass, replace
from types import FrameType

from flipgame.game import Game, Position
from flipgame.judge.referee import GameReferee, Referee
from flipgame.rules import runs
from flipgame.solvers.runs import Key, make_key, next_keys
from flipgame.watch.guard import OnReturn, watch
from flipgame.watch.scopes import arguments, as_board, shared
from flipgame.watch.subject import Subject
from flipgame.watch.tracing import Call, Trace, trace

TRACED_CALLS = 5_000
SAMPLED_CALLS = 100
STEPS = 3_000_000


@dataclass(frozen=True)
class Cause:
    """`name` is a key of SECTIONS, or None. Call number `index` of `recording` shows it."""

    name: str | None
    words: str
    recording: Trace | None = None
    index: int = 0
    title: str = ""


class Search:
    """A solver's traces: on the position that it gets wrong, and on a few more."""

    def __init__(
        self, subject: Subject, referee: Referee, position: Position, samples: list[Position]
    ) -> None:
        self.subject, self.referee = subject, referee
        self.recording = trace(subject.solver, position, TRACED_CALLS, game=referee.game)
        others = [trace(subject.solver, p, SAMPLED_CALLS, game=referee.game) for p in samples]
        self.drawn = self.recording
        if not referee.game and all(map(_starts_from_runs, [*others, self.recording])):
            self.referee = GameReferee(Game(next_keys))
            *others, self.recording = map(_as_runs, [*others, self.recording])
        self.under = _children(self.recording)
        # Each call that made calls, with those calls.
        self.families = [
            (each.calls[parent], [each.calls[i] for i in children])
            for each in (*others, self.recording)
            for parent, children in _children(each).items()
        ]

    def passes_verdicts(self) -> bool:
        """Is it a search for a win, and not a recursion that works out numbers?"""
        below = (call for _, children in self.families for call in children)
        return any(call.result is not None or type(call.value) is bool for call in below)

    def wrong_step(self) -> Cause | None:
        if not self.families or not self.recording.complete:
            return None
        # The game's own functions may raise or loop on what the solver took for a position.
        cause: Cause | None = watch(self._cause, STEPS).value
        if cause and cause.name in ("missed-move", "illegal-move") and not self.referee.game:
            return self._not_undone(cause) or cause
        if cause and self.drawn is not self.recording:
            note = "Each tuple here lists the runs of two or more pluses, shortest first."
            return replace(cause, words=f"{cause.words} {note}")
        return cause

    def _cause(self) -> Cause | None:
        index = self._culprit()
        if index is None:
            return None
        call, on = self.recording.calls[index], self.referee.named
        if call.hit:
            words = f"On {on(call.board)} its memo answered {call.result}, which is wrong"
            earlier = self.recording.calls[:index]
            if any(c.board == call.board and c.result == (not call.result) for c in earlier):
                words += (
                    f". An earlier call there had rightly answered {not call.result}. "
                    "Check what it stores."
                )
            else:
                words += (
                    f", and which no call on that {self.referee.noun} had worked out. "
                    "Check what each answer is filed under."
                )
            title = "The memo gives a wrong answer"
            return Cause("wrong-memo-entry", words, self.drawn, call.parent or 0, title)
        if any(c.result is None for c in self._asked(index)):
            index, (name, words) = self._slip_in_two_moves(index)
        else:
            name, words = self._slip(call, self._asked(index))
        title = "The call that goes wrong, and the calls that it made"
        return Cause(name, words, self.drawn, index, title)

    def _culprit(self) -> int | None:
        """Follow wrong answers down from the root. None if a verdict on the way is unknown."""
        calls, index = self.recording.calls, 0
        while True:
            call = calls[index]
            if call.hit:  # a memo only repeats what it was told
                told = [c.board == call.board and c.result == call.result for c in calls[:index]]
                if True not in told:
                    return index
                index = told.index(True)
                continue
            heard = self._heard(index)
            if any(c.board is None or c.result is None for c in (call, *heard)):
                return None
            wrong = next((c for c in heard if c.result != self.referee.wins(c.board)), None)
            if wrong is None:
                return index if call.result != self.referee.wins(call.board) else None
            index = next(i for i in range(index, len(calls)) if calls[i] is wrong)

    def _heard(self, index: int) -> list[Call]:
        """The calls under this one. If none gives a verdict, as in minimax, those under them."""
        asked = self._asked(index)
        if any(c.result is not None or c.board is None or c.hit for c in asked):
            return asked
        return [c for child in self.under.get(index, []) for c in self._asked(child)]

    def _slip_in_two_moves(self, index: int) -> tuple[int, tuple[str | None, str]]:
        """The call to show, and its slip. The values in between are not read, only the moves."""
        calls, referee = self.recording.calls, self.referee
        # A false loss overlooks a move. A false win overlooks a reply, if only one move held up.
        held_up = [i for i in self.under[index] if all(c.result for c in self._asked(i))]
        suspects = held_up if calls[index].result else [index]
        if len(suspects) == 1:
            board, tried = calls[suspects[0]].board, [c.board for c in self._asked(suspects[0])]
            options = referee.options(board)
            untried = [p for p in options if p not in tried]
            missed = referee.wins(board) and all(p in options and referee.wins(p) for p in tried)
            if tried and missed and not self._may_have_looked_up(untried):
                on = f"On {referee.named(board)}"
                return suspects[0], self._missed(on, tried, options)
        call = calls[index]
        words = f"On {referee.named(call.board)} it answered {call.result}, which is wrong"
        if heard := list(dict.fromkeys(c.board for c in self._heard(index))):
            words += f", although it was right two moves on, about {referee.listed(heard)}"
        return index, (None, f"{words}.")

    def _asked(self, index: int) -> list[Call]:
        """The calls under this one, less those that rule a move out, as `if n < 0: return True`."""
        calls, options = self.recording.calls, self.referee.options
        children = [calls[i] for i in self.under.get(index, [])]
        if not self.referee.game or any(c.board is None for c in (calls[index], *children)):
            return children
        legal = options(calls[index].board)
        return [c for c in children if c.board in legal or not c.result or options(c.board)]

    def _slip(self, call: Call, asked: list[Call]) -> tuple[str | None, str]:
        referee, noun = self.referee, self.referee.noun
        on, options = f"On {referee.named(call.board)}", referee.options(call.board)
        tried = [c.board for c in asked]
        lost = [c.board for c in asked if not c.result]
        untried = [p for p in options if p not in tried]
        if not options and not asked:
            return "no-move-wins", (
                f"{on} there is no move, and it answered True. A player who has no move loses."
            )
        plain = self._is_plain(options, tried)
        looked_up = self._may_have_looked_up(untried)
        if plain and lost and not call.result:
            return "misread-answers", (
                f"{on} it asked about {referee.named(lost[0])} and rightly heard that the opponent "
                "loses there. One such move is enough to win, yet it answered False."
            )
        if plain and lost:
            return "illegal-move", (
                f"{on} it asked about {referee.named(lost[0])}, which no move leaves, and took it "
                "for a winning move. "
                + (
                    f"A move can only leave {referee.listed(options)}."
                    if options
                    else "There is no move."
                )
            )
        if plain and not looked_up:
            if not call.result:
                return self._missed(on, tried, options)
            if asked:
                return "misread-answers", (
                    f"{on} it asked about {referee.listed(tried)} and rightly heard that the "
                    "opponent wins there. A win needs a move that leaves the opponent a loss, yet "
                    "it answered True."
                )
        words = f"{on} it answered {call.result}, which is wrong, "
        if asked:
            words += (
                f"although it was right about each {noun} it asked about: {referee.listed(tried)}."
            )
        else:
            words += f"and asked about no other {noun}."
        if plain and looked_up:
            words += f" It made no call for {referee.listed(untried)}. Did it go by its memo there?"
        return None, words

    def _missed(self, on: str, tried: list[Position], options: list[Position]) -> tuple[str, str]:
        referee = self.referee
        winner = referee.named(next(p for p in options if not referee.wins(p)))
        never = f"It never tried {winner}, which is a loss for the opponent."
        strays = [p for p in tried if p not in options]
        if strays and len(tried) >= len(options):
            stray = referee.named(strays[0])
            return "illegal-move", f"{on} it asked about {stray}, which no move leaves. {never}"
        if not tried:
            return "missed-move", f"{on} it answered False without trying any move. {never}"
        only = referee.listed(list(dict.fromkeys(tried)))
        only += ", which the first move leaves, and stopped" * (tried == options[:1])
        return "missed-move", f"{on} it asked only about {only}. {never}"

    def _is_plain(self, options: list[Position], tried: list[Position]) -> bool:
        """Did this call ask about these positions as the ones that its moves leave?"""
        if self._goes_move_by_move():
            return all(p in options for p in tried) or self._weighs_plainly()
        two_on = any(p in tried for after in options for p in self.referee.options(after))
        return bool(tried) and not two_on and self._weighs_plainly()

    def _weighs_plainly(self) -> bool:
        """Did every call win exactly when one of the calls under it lost?"""
        return all(
            call.result == any(c.result is False for c in children)
            for call, children in self.families
            if call.result is not None
        )

    def _goes_move_by_move(self) -> bool:
        """Did some call ask about a position that one move leaves, and that two cannot?"""
        options = self.referee.options
        for call, children in self.families[:SAMPLED_CALLS]:
            legal = [] if call.board is None else options(call.board)
            for child in children:
                if child.board in legal and not any(child.board in options(p) for p in legal):
                    return True
        return False

    def _may_have_looked_up(self, untried: list[Position]) -> bool:
        """A caller that reads the memo itself makes no call for what it finds there."""
        keys = [entry.board for memo in self.recording.memos for entry in memo.entries()]
        filed_by_caller = not self.recording.calls[0].stored
        return bool(untried) and any(k in untried or (k is None and filed_by_caller) for k in keys)

    def _not_undone(self, cause: Cause) -> Cause | None:
        """Moves go astray if a call changes a list of cells that its caller goes on using."""
        users: Counter[int] = Counter()
        returns: list[tuple[list[str], str, str | None]] = []  # a list, before and after a call

        def on_call(frame: FrameType) -> OnReturn | None:
            if frame.f_code.co_name != self.recording.calls[-1].function:
                return None
            seen = [*arguments(frame.f_code, frame.f_locals).values(), *shared(frame).values()]
            lists = [(v, board) for v in seen if type(v) is list and (board := as_board(v))]
            users.update({id(cells) for cells, _ in lists})
            return lambda *_: returns.extend((cells, was, as_board(cells)) for cells, was in lists)

        self.subject.reset()
        watch(lambda: self.subject(self.recording.board), STEPS, on_call)
        for cells, was, now in returns:
            if users[id(cells)] > 1 and now and now != was != self.recording.board:
                words = (
                    f'The call on "{was}" returned without undoing its move. It left the shared '
                    f'list as "{now}", and its caller went on from there.'
                )
                return Cause("no-undo", words, cause.recording, cause.index, cause.title)
        return None


def _key_of(call: Call) -> Key | None:
    is_numbers = isinstance(call.about, tuple) and all(type(n) is int for n in call.about)
    return make_key(call.about) if is_numbers and call.board is None else None


def _starts_from_runs(recording: Trace) -> bool:
    return _key_of(recording.calls[0]) == make_key(runs(recording.board))


def _as_runs(recording: Trace) -> Trace:
    """For a search over the lengths of the runs, whose moves the referee knows too."""
    return replace(recording, calls=[replace(c, board=_key_of(c)) for c in recording.calls])


def _children(recording: Trace) -> dict[int, list[int]]:
    under: dict[int, list[int]] = {}
    for index, call in enumerate(recording.calls):
        if call.parent is not None:
            under.setdefault(call.parent, []).append(index)
    return under
