"""The scenarios that the site's studio offers to start from."""

import os
from pathlib import Path

from sublang.apps.studio.file import OpenFile
from sublang.apps.studio.site.worker_handlers import title_and_map
from sublang.compiler.project.loader import Loader
from sublang.compiler.project.packs import is_pack_file
from sublang.compiler.project.pipeline import Project
from sublang.compiler.project.stacking import stack_of
from sublang.rules.model.scenario import Json
from sublang.rules.model.vocabulary import SUFFIX


def files_in(folder: Path) -> list[str]:
    """The sources that lie in the folder itself, in its pack's order."""
    pack = Project().packs.of_folder(str(folder))
    order = list(pack.order) if pack else []
    paths = [path for path in sorted(folder.glob(f"*{SUFFIX}")) if not is_pack_file(str(path))]
    paths.sort(key=lambda path: order.index(path.stem) if path.stem in order else len(order))
    return [*map(str, paths)]


def with_foundations(path: str) -> dict[str, str]:
    """The paths of a file and then of all that it rests on, by their names in a common folder."""
    loader = Loader()
    own = loader.layer(path)
    layers = [own, *(each for each in stack_of(loader, own, []).layers if not each.builtin)]
    paths = [os.path.abspath(layer.path) for layer in layers]
    top = os.path.commonpath([os.path.dirname(each) for each in paths])
    return {Path(each).relative_to(top).as_posix(): each for each in paths}


def exhibit(path: str) -> Json:
    files = [
        {"name": name, "text": OpenFile(each).read().text}
        for name, each in with_foundations(path).items()
    ]
    shown = title_and_map(OpenFile(path), files[0]["text"])
    return shown | {"id": Loader().layer(path).id, "files": files}
