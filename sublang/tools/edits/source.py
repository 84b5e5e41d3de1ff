"""One state of the text that is being edited, and what the pipeline makes of it."""

from collections.abc import Iterable
from functools import cached_property

from sublang.base.diagnostics import Diagnostic, Edit
from sublang.compiler.language.layer import Layer
from sublang.compiler.project.pipeline import Examined, Project
from sublang.compiler.project.stacking import stack_of
from sublang.compiler.resolve.origins import Origins
from sublang.compiler.resolve.scenario import Resolved, resolve
from sublang.compiler.syntax.edits import apply_edits
from sublang.compiler.syntax.tree import Tree


class Declined(Exception):
    """A request that changes nothing. The studio's page has words for `reason` in each language."""

    def __init__(self, reason: str, detail: str = "") -> None:
        super().__init__(reason, detail)
        self.reason, self.detail = reason, detail


class Source:
    """A text that is being edited, with its tree, its game and its findings.

    Its lines end in LF, as in a browser; whoever saves it gives them their own ends back.
    """

    def __init__(self, path: str, text: str) -> None:
        self.path, self.text = path, text
        self._project = Project({path: text})

    @cached_property
    def layer(self) -> Layer:
        return self._project.loader.layer(self.path)

    @property
    def tree(self) -> Tree:
        return self.layer.tree

    @cached_property
    def resolved(self) -> Resolved:
        """The game that the text says, without checks and examples, which an edit does not need."""
        if self.layer.kind == "pack":
            raise Declined("not-a-scenario")
        return resolve(stack_of(self._project.loader, self.layer, []))

    @property
    def origins(self) -> Origins:
        return self.resolved.origins

    @cached_property
    def examined(self) -> Examined:
        """The text examined with the checks, the examples and the pack's demands."""
        return self._project.examine(self.path, quick=True)

    def errors_since(self, before: "Source") -> list[Diagnostic]:
        """The errors that an earlier state of the text did not have."""
        errors = [found for found in self.examined.diagnostics if found.severity == "error"]
        known = {(f.check, f.message) for f in before.examined.diagnostics} if errors else ()
        return [found for found in errors if (found.check, found.message) not in known]

    @cached_property
    def required_languages(self) -> tuple[str, ...]:
        pack = self._project.packs.governing(self.path)
        return pack.languages if pack and self.layer.kind == "scenario" else ()

    def edited(self, edits: Iterable[Edit]) -> "Source":
        text = apply_edits(self.text, list(edits))
        return self if text == self.text else Source(self.path, text)
