# Copy to .github/workflows/complexity.yml.
name: complexity

on:
  pull_request:

permissions:
  contents: read

jobs:
  complexity:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0 # --against needs the base branch
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install --editable . complexity-probe
      - name: Check the bounds, and compare growth with the base branch
        run: >-
          probe check --against "origin/$GITHUB_BASE_REF"
          --markdown "$GITHUB_STEP_SUMMARY" --report complexity.html
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: complexity-report
          path: complexity.html
