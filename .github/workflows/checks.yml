name: Checks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  tests:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, windows-latest, macos-latest]
        python: ["3.11", "3.14"]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: ${{ runner.os == 'Linux' && '.ci/run' || 'python run.py test -q' }}

  downloads:
    if: github.ref_type == 'tag'
    needs: tests
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates git xvfb xauth poppler-utils librsvg2-bin
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-binary-path: /usr/local/bin/micromamba
          init-shell: none
      - uses: astral-sh/setup-uv@v6
      - run: xvfb-run packaging/build /tmp/build
      - run: packaging/test /tmp/build linux -q -n auto
      - uses: actions/upload-artifact@v4
        with:
          name: downloads
          path: /tmp/build/downloads

  installer:
    needs: downloads
    runs-on: windows-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: downloads
      - name: Install, and write a deck
        run: |
          Start-Process (Get-Item *-setup.exe) /S -Wait
          $folder = "$env:LOCALAPPDATA\Programs\Fuzzy Workbench"
          $table = "$folder\Lib\site-packages\fuzzy_resources\examples\customers.csv"
          & "$folder\fuzzy-workbench.exe" run auto $table --report deck.pptx
