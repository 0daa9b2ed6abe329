import sys
from pathlib import Path

# The ports share the property tests' way to the public data.
sys.path.append(str(Path(__file__).parents[1] / "Python/Properties"))
