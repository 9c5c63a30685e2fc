"""new-domain and check-domain. They need no database."""

import re
from pathlib import Path

import domains
from domains.registry import UnusableDomain
from studyserver.errors import UserError
from studyserver.studies.owndomains import find_domain

SCAFFOLD = Path(__file__).parent / "scaffold"
SCAFFOLD_NAME = "river"


def new_domain(name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9_-]{0,49}", name) or name in domains.DOMAINS:
        raise UserError(f"“{name}” cannot be the id. Use small letters, digits, “-” and “_”, and no installed id.")
    files = {Path(name + suffix): SCAFFOLD / (SCAFFOLD_NAME + suffix) for suffix in (".py", ".yaml")}
    if existing := [path for path in files if path.exists()]:
        raise UserError(f"{existing[0]} already exists. Pick another name, or move it.")
    for path, template in files.items():
        # Only where it is the id or the file's name.
        text = re.sub(rf'(?<=id = "){SCAFFOLD_NAME}|(?<=: ){SCAFFOLD_NAME}\b', name, template.read_text("utf-8"))
        path.write_text(text, encoding="utf-8")
    print(
        f"Wrote {name}.py and {name}.yaml. They work as they are; edit them, and then:",
        f"  rewardlab check-domain {name}.py",
        f"  rewardlab load {name}.yaml",
        f"  rewardlab demo {name}",
        sep="\n",
    )


def check_domain(names: list[str]) -> None:
    failed = []
    for name in names or domains.DOMAINS:
        try:
            domain = find_domain(name, Path())
            if not names and (advice := domain.missing()):
                print(f"{name}: not checked. {advice}")
                continue
            problems = domains.check_domain(domain)
        except UnusableDomain as unusable:
            problems = [str(unusable)]
        print(f"{name}:{'' if problems else ' no problem found.'}", *(f"- {text}" for text in problems), sep="\n")
        failed += [name] * bool(problems)
    if failed:
        raise UserError(f"No study can use: {', '.join(failed)}.")
