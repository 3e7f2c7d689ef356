# A push to main publishes the website, and a tag such as v0.2.0 attaches its files to a release.
# The owner must first set Settings > Pages > Build and deployment > Source to "GitHub Actions".
# This file passes actionlint, but it has not been run.
name: release

on:
  push:
    branches: [main]
    tags: ["v*"]

# Runs for main take turns, so that an older site never replaces a newer one.
concurrency: ${{ github.ref }}

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-latest
    # The card kit takes its Debian packages from the mirror that this image knows.
    container: debian:trixie
    steps:
      - run: apt-get update && apt-get install -y chromium fonts-liberation git npm openscad python3-venv
      - uses: actions/checkout@v7
      # The release asks git for the source, and the container's user does not own the checkout.
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: python3 -m venv .venv && .venv/bin/pip install -e ".[dev]"
      - name: Check that the tag is the kiosk's version
        if: github.ref_type == 'tag'
        run: test "$GITHUB_REF_NAME" = "v$(python3 -c 'import kiosk; print(kiosk.__version__)')"
      - run: .venv/bin/python -m tools.release
      - if: github.ref_type == 'branch'
        uses: actions/upload-pages-artifact@v5
        with:
          path: dist
      - if: github.ref_type == 'tag'
        uses: actions/upload-artifact@v7
        with:
          name: files
          path: dist/d10-kiosk*
          if-no-files-found: error

  website:
    if: github.ref_type == 'branch'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5

  release:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: files
      - run: gh release create "$GITHUB_REF_NAME" d10-kiosk* --verify-tag --generate-notes
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
