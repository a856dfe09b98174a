name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: astral-sh/setup-uv@v7
      - run: uv build
      - run: python3 .ci/release_notes.py "$GITHUB_REF_NAME" "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" > dist/notes.md
      - uses: actions/upload-artifact@v4
        with:
          name: dist
          path: dist

  tests:
    needs: build
    uses: ./.github/workflows/tests.yml

  validation:
    needs: build
    uses: ./.github/workflows/validation.yml

  # HACS offers each GitHub release to its users, and takes the integration from the tagged source.
  publish:
    needs: [tests, validation]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: dist
      - run: gh release create "$GITHUB_REF_NAME" ./*.whl ./*.tar.gz --verify-tag --notes-file notes.md
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
