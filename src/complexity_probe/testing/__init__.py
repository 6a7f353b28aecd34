"""The decorator, the pytest plugin and the pytest-benchmark bridge."""

# Here, so that the plugin can recognise a decorated test without importing anything more.
CHECK_ATTRIBUTE = "_complexity_check"
MARKER = "complexity"
BENCHMARK_MARKER = "benchmark_complexity"
# Results travel on a test's report, which is what pytest-xdist sends home.
REPORT_ATTRIBUTE = "complexity_probe"
