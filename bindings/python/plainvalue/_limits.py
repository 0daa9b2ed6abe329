"""The library's limits, which it has no call to tell. A test holds them to docs/rules.schema.json."""

DEFAULT_LIMITS = {"depth": 512, "bytes": 1 << 30, "report": 1000}
HIGHEST_LIMITS = {"depth": 100_000, "bytes": 2**31 - 1}

# As `limits.report`, which has no highest value.
EVERY_ENTRY = 2**31 - 1
