# Publishes the static edition on GitHub Pages. docs/hosting.md says how to start it.
name: Publish the static edition

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  export:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.15"
      - name: Install, with a font by which the charts measure their Korean labels
        run: |
          sudo apt-get update -qq && sudo apt-get install -y -qq fonts-noto-cjk
          pip install ".[export]"
      - run: spread-and-pull export site
        env:
          SPREAD_AND_PULL_URL: ${{ vars.SPREAD_AND_PULL_URL }}
      - uses: actions/upload-pages-artifact@v3
        with:
          path: site

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
