"""Build the Lambda bundle in the given folder, for the runtime that template.yaml names."""

import pickle
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

from pastejudge import built
from pastejudge.settings import ROOT, Settings
from pastejudge.web import create_app
from solvers import PROBLEMS

SOURCES = ("solvers", "pastejudge", "templates", "static")
COMMAND_LINE_ONLY = {"filelock", "gunicorn", "landlockpy", "platformdirs", "psutil", "pyseccomp"}
"""Requirements that the site never imports on Lambda."""
MAX_UNZIPPED = 250 << 20

_TEMPLATE = (ROOT / "deploy/template.yaml").read_text()
(RUNTIME,) = re.findall(r"Runtime: python(\S+)", _TEMPLATE)
(ARCHITECTURE,) = re.findall(r"Architectures: \[(\w+)\]", _TEMPLATE)


def build(target: Path, version: str = RUNTIME) -> None:
    """Build the bundle in `target`, for this version of Python."""
    if (target / "app.py").exists() and (target / "apig_wsgi").exists():  # an earlier bundle
        shutil.rmtree(target)
    _install_requirements(target, version)
    for name in "app.py", "pyproject.toml":  # The site makes its wheel from pyproject.toml.
        shutil.copy(ROOT / name, target)
    for name in SOURCES:
        shutil.copytree(ROOT / name, target / name, ignore=shutil.ignore_patterns("__pycache__"))

    # Lambda's disk is read-only, so anything not computed here is computed at every cold start.
    _precompute(target / built.FOLDER.name)
    compile_all = ["-m", "compileall", "-q", "--invalidation-mode=unchecked-hash", str(target)]
    python = shutil.which(f"python{version}")
    if not python or subprocess.run([python, *compile_all], capture_output=True).returncode:
        print(f"No working python{version} on PATH: without bytecode, cold starts are slower.")


def _precompute(folder: Path) -> None:
    """Compile the templates, and save the values that a first page would have to compute."""
    app = create_app(Settings(None))
    app.jinja_env.compile_templates(folder, zip=None, ignore_errors=False)
    for slug in PROBLEMS:
        app.test_client().get(f"/p/{slug}?test=1")
    for name, value in built.values.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value, protocol=5))


def _install_requirements(target: Path, version: str) -> None:
    """Install the packages that the site imports, in the versions that requirements.txt gives."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    names = {re.split(r"[<>=;]", dependency)[0] for dependency in project["dependencies"]}
    needed = "\n".join(sorted(names - COMMAND_LINE_ONLY))
    # Unlike pip, uv applies the requirements' markers to the target's Python, not to this one.
    platform = f"{ARCHITECTURE.replace('arm64', 'aarch64')}-manylinux_2_28"
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--only-binary=:all:"]
    command += [f"--python={sys.executable}", f"--python-version={version}"]
    command += [f"--python-platform={platform}", f"--target={target}"]
    command += [f"--constraint={ROOT / 'requirements.txt'}", "-r", "-"]
    subprocess.run(command, input=needed, text=True, check=True)
    for folder in [target / "bin", *target.glob("numpy/**/tests")]:
        shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    bundle = Path(sys.argv[1])
    build(bundle)
    size = sum(file.stat().st_size for file in bundle.rglob("*"))
    if size > MAX_UNZIPPED:
        sys.exit(f"The bundle is {size >> 20} MiB, and Lambda takes {MAX_UNZIPPED >> 20}.")
    print(f"{bundle} holds {size >> 20} MiB for python{RUNTIME} on {ARCHITECTURE}.")
