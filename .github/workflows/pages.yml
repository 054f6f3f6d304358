# Publishes the static site. In the repository's settings, set the source of Pages to GitHub Actions.
# It publishes the course, and your own lessons if you put them in a folder named "published".
# To add the teacher's page, set the secret CARDMATH_TEACHER_SECRET. See docs/hosting.md.
name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    outputs:
      artifact: ${{ steps.upload.outputs.artifact_id }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: pip install --constraint constraints.txt ".[site]"
      - name: Build the site
        env:
          # GitHub hides a secret in the log, where the next step lists every file.
          CARDMATH_TEACHER_SECRET: ${{ secrets.CARDMATH_TEACHER_SECRET }}
        run: |
          options=()
          if [ -d published ]; then options+=(--notebooks published); fi
          if [ -n "$CARDMATH_TEACHER_SECRET" ]; then options+=(--with-teacher); fi
          cardmath site "$RUNNER_TEMP/site" "${options[@]}"
      - id: upload
        uses: actions/upload-pages-artifact@v4
        with:
          path: ${{ runner.temp }}/site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v4

  # Anyone who can see the repository could download the upload, and find the teacher's folder in it.
  delete-upload:
    needs: [build, publish]
    if: always() && needs.build.outputs.artifact
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - run: gh api --method DELETE "repos/$GITHUB_REPOSITORY/actions/artifacts/$ARTIFACT"
        env:
          ARTIFACT: ${{ needs.build.outputs.artifact }}
          GH_TOKEN: ${{ github.token }}
