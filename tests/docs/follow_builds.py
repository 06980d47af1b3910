"""Runs the README's commands that build and test Inlay, in a clean clone of the last commit."""

import os
import subprocess
import tempfile
from pathlib import Path

from blocks import ROOT, blocks_of

# The installation goes below DESTDIR, so it needs no rights.
NO_SUDO = 'sudo() { "$@"; }\n'

with tempfile.TemporaryDirectory() as scratch:
    clone = Path(scratch, "inlay")
    subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
    for block in blocks_of(clone / "README.md"):
        if block.builds_inlay:
            subprocess.run(["bash", "-exc", NO_SUDO + block.text.replace(" && ", "\n")], cwd=clone,
                           env=os.environ | {"DESTDIR": scratch} if "sudo" in block.text else None,
                           check=True)
    subprocess.run([Path(scratch, "usr/local/bin/inlay"), "verify", "atlas.json", "--against",
                    "sprites"], cwd=clone / "out/example", check=True)
