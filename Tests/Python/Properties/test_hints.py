"""An error's `fix` works: with those rules added, that error is gone."""

from collections import Counter

import schemas
from documents import write
from harness import compiled, outcome, seeds, shown, some
from schemas import Instances, Schemas

STRICT = {"keys": ["camel"], "duplicates": ["error"], "limits": [{"depth": 2}, {"bytes": 40}]}


def test_every_fix_of_a_generated_job_removes_its_error():
    seen = Counter()
    for rng in seeds(1500):
        schema = Schemas(rng).whole()
        rules = {**some(rng, schemas.RULES, 0.15), **some(rng, STRICT, 0.2), "schema": schema}
        normalizer, instances = compiled(rules), Instances(rng, schema["$defs"])
        for data in (write(instances.near(schema)) for _ in range(8 if normalizer else 0)):
            error = outcome(normalizer, data).error
            if not (error and error["fix"]):
                continue
            seen.update(error["fix"].keys())
            after = outcome(compiled(rules | error["fix"]), data).error
            is_same = after and all(after[name] == error[name] for name in ("reason", "path", "fix"))
            assert not is_same, f"{error}\n{shown(rules, data)}"
    assert seen.keys() >= {"coerce", "zone", "limits", "unknown", "keys"}, seen
