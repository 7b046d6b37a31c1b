# Attaches a ready image for each board and layout to a release.
name: Release
on:
  release:
    types: [published]
permissions:
  contents: write
env:
  MICROPYTHON: 20260406-v1.28.0
jobs:
  images:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.13"
      - run: pip install .
      - name: Download MicroPython
        run: |
          for board in RPI_PICO RPI_PICO_W RPI_PICO2 RPI_PICO2_W; do
            curl --fail --location --create-dirs --output "downloads/$board.uf2" \
              "https://micropython.org/resources/firmware/$board-$MICROPYTHON.uf2"
          done
      - run: mindreader images downloads ready
      - run: gh release upload "$GITHUB_REF_NAME" ready/*.uf2 --clobber
        env:
          GH_TOKEN: ${{ github.token }}
