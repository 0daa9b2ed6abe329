"""The check of the core's layers passes a small core that keeps the order, and fails one that does not."""

import subprocess
import sys

import layers

DECLARATIONS = """
struct Rules {}
func compile() {}
let limit = 1
extension Bytes { func append(quoted: Int) {} }
"""
USES = """
func useType(_ rules: Rules) {}
func useFunction() { compile() }
func useGlobal() -> Int { limit }
func useMember(_ bytes: Bytes) { bytes.append(quoted: 1) }
func useEarlierMember(_ bytes: Bytes) { bytes.append(1) }  // Rules, in a comment
"""


def check(core, declared_in, used_in):
    for layer in layers.LAYERS:
        (core / layer).mkdir(parents=True)
        (core / layer / f"{layer}.swift").touch()
    (core / "Base/Bytes.swift").write_text("struct Bytes { func append(_ byte: Int) {} }")
    (core / declared_in / "Declarations.swift").write_text(DECLARATIONS)
    (core / used_in / "Uses.swift").write_text(USES)
    return subprocess.run([sys.executable, layers.__file__, core], capture_output=True, text=True)


def test_a_layer_may_use_an_earlier_one(tmp_path):
    done = check(tmp_path / "Source", declared_in="Syntax", used_in="Plan")
    assert (done.returncode, done.stderr) == (0, "")


def test_each_use_of_a_later_layer_is_named_by_its_line(tmp_path):
    done = check(tmp_path / "Source", declared_in="Plan", used_in="Syntax")
    assert done.returncode == 1
    assert {line for line in range(1, 7) if f"Syntax/Uses.swift:{line}:" in done.stderr} == {2, 3, 4, 5}
