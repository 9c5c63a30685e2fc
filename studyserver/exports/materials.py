"""What others need in order to repeat a study: each version's file, its domains' code and what was shown."""

import io
import json
import shutil
from collections.abc import Iterator
from pathlib import Path

from django.conf import settings
from ruamel.yaml import YAML
from ruamel.yaml.nodes import Node, ScalarNode

from studyserver.studies.design import design_of
from studyserver.studies.models import StoredMaterial, Version
from studyserver.studies.yamltree import as_key


def write_materials(version: Version, folder: Path) -> Iterator[Path]:
    """The files, as each is finished.

    None ends in .json: some releases of the Psych-DS validator read every such file as JSON-LD, in which a feature
    called `id` or `type` is an error.
    """
    design = design_of(version.pk, False)
    (folder := folder / design.label).mkdir()
    (path := folder / "study.yaml").write_text(without_recruitment(version.source), encoding="utf-8")
    yield path
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style = False
    yaml.dump(design.spec, path := folder / "frozen.yaml")
    yield path
    with (path := folder / "materials.jsonl").open("w", encoding="utf-8") as file:
        for task, parts in sorted(design.keys.items()):
            for part, key in sorted(parts.items()):
                halves = StoredMaterial.objects.values("shown", "private").get(key=key)
                print(json.dumps({"task": task, "part": part, **halves}, separators=(",", ":")), file=file)
    yield path
    for source in sorted({task["source"] for task in design.tasks.values()}):
        if (own := settings.DOMAINS_FOLDER / f"{source}.py").exists():
            yield Path(shutil.copyfile(own, folder / own.name))


def without_recruitment(source: str) -> str:
    """That section holds completion codes and credit tokens, and so may a comment, so those go too."""
    root, text = YAML(typ="safe", pure=True).compose(source), io.StringIO()
    root.value = [(key, value) for key, value in root.value if as_key(key.value) != "recruitment"]
    _drop_comments(root)
    yaml = YAML(typ="safe", pure=True)
    yaml.width = 120
    yaml.serialize(root, text)
    return text.getvalue()


def _drop_comments(node: Node) -> None:
    """The parser drops all but those that follow a “|” or a “>”."""
    node.comment = None
    for child in () if isinstance(node, ScalarNode) else node.value:
        for each in child if isinstance(child, tuple) else [child]:
            _drop_comments(each)
