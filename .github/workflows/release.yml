name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  wheel:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv build --wheel
      - uses: actions/upload-artifact@v4
        with: { name: wheel, path: dist/*.whl }

  deb:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        image: ["debian:12", "debian:13", "ubuntu:24.04"]
    container: ${{ matrix.image }}
    steps:
      - uses: actions/checkout@v4
      - run: apt-get update && xargs apt-get install --yes --no-install-recommends lintian < packaging/build-depends
        env:
          DEBIAN_FRONTEND: noninteractive
      - uses: astral-sh/setup-uv@v6
      - run: scripts/make-deb && lintian --fail-on error dist/*.deb
      # Each system's package has the same name, so the system's is added.
      - run: |
          . /etc/os-release
          for file in dist/*.deb; do mv "$file" "${file%.deb}_$ID$VERSION_ID.deb"; done
      - uses: actions/upload-artifact@v4
        with: { name: "deb-${{ strategy.job-index }}", path: dist/*.deb }

  draft:
    needs: [wheel, deb]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { path: dist, merge-multiple: true }
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*
        env:
          GH_TOKEN: ${{ github.token }}
