"""Where faces come from: the server's generator, a script, or real dice typed in."""

import random
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable

from rules.errors import Refusal
from rules.parsing import counted, tidy

MAX_DICE = 100


class Dice(ABC):
    """A source of six-sided dice that remembers every face it gave."""

    typed = False

    def __init__(self) -> None:
        self.faces: list[int] = []

    @abstractmethod
    def _next_face(self) -> int: ...

    def throw(self, count: int) -> tuple[int, ...]:
        faces = tuple(self._next_face() for _ in range(count))
        self.faces += faces
        return faces

    def throw_open(self, count: int) -> tuple[tuple[int, ...], ...]:
        """Each die is thrown again for as long as it shows a six."""
        chains = []
        for _ in range(count):
            chain = self.throw(1)
            while chain[-1] == 6:
                chain += self.throw(1)
            chains.append(chain)
        return tuple(chains)


class FairDice(Dice):
    """The operating system's randomness, which `secrets` uses, unless a generator is given."""

    def __init__(self, generator: random.Random | None = None) -> None:
        super().__init__()
        self._generator = generator or random.SystemRandom()

    def _next_face(self) -> int:
        return self._generator.randint(1, 6)


class ScriptedDice(Dice):
    """Faces known in advance, in the order thrown: a six is followed by its own next face."""

    def __init__(self, faces: Iterable[int]) -> None:
        super().__init__()
        self._script = iter(faces)

    def _next_face(self) -> int:
        return next(self._script)


class TypedDice(Dice):
    """Real dice, read off the table. The text must hold exactly one throw."""

    typed = True

    def __init__(self, text: str) -> None:
        super().__init__()
        self._entries = re.findall(r"[^\s,;.]+", re.sub(r"\s*\+\s*", "+", tidy(text)))

    def _next_face(self) -> int:
        raise NotImplementedError("Typed dice are read a whole throw at a time.")

    def throw(self, count: int) -> tuple[int, ...]:
        digits = "".join(self._entries)
        example = " ".join("352416"[index % 6] for index in range(min(count, 12)))
        if not re.fullmatch(r"[1-6]*", digits):
            raise Refusal(f"Each face is 1 to 6, such as {example}.", field="faces")
        self._take(len(digits), count)
        self.faces += map(int, digits)
        return tuple(self.faces)

    def throw_open(self, count: int) -> tuple[tuple[int, ...], ...]:
        entries = self._entries
        # Faces run together, as in 6314; but a lone die's 14 is a total.
        run_together = r"[1-6]+" if count > 1 else r"6+[1-5]"
        if len(entries) == 1 and re.fullmatch(run_together, entries[0]):
            entries = ["+".join(run) for run in re.findall(r"6*[1-5]|6+", entries[0])]
        chains = tuple(_chain(entry) for entry in entries)
        self._take(len(chains), count)
        self.faces += (face for chain in chains for face in chain)
        return chains

    def _take(self, typed: int, needed: int) -> None:
        if self.faces or typed != needed:
            wanted = counted(needed, "die", "dice")
            raise Refusal(f"This throw has {wanted}, and you typed {typed}.", field="faces")


def _chain(entry: str) -> tuple[int, ...]:
    """One open-ended die, typed as its faces (6+6+2) or as their total (14)."""
    if re.fullmatch(r"(6\+){0,16}[1-5]", entry):
        return tuple(map(int, entry.split("+")))
    if re.fullmatch(r"[0-9]{1,2}", entry) and int(entry) % 6:
        sixes, last = divmod(int(entry), 6)
        return (6,) * sixes + (last,)
    raise Refusal(
        f"“{entry[:20]}” is not a finished die. A 6 is thrown again and added: type 6+3, or 9.",
        field="faces",
    )
