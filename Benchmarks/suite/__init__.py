"""The benchmarks: seeded inputs, the sections that measure them, and the page that shows them."""
