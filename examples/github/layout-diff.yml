# Reports what a pull request does to the layout, and fails if it breaks stored or sent data.
#
# Copy this file to .github/workflows/, and set the two paths under `env`. To gate the merge, make
# `layout` a required status check. There is no `paths` filter, because a required check that is
# filtered out never reports.
name: Layout diff

on:
  pull_request:
  merge_group:

permissions:
  contents: read
  pull-requests: write

concurrency:
  group: layout-diff-${{ github.ref }}
  cancel-in-progress: true

env:
  SCHEMA: schema/game.yaml
  LAYOUTC_SOURCE: third_party/layoutc # a submodule, or a copy
  # A pull request is checked out merged into its base, so HEAD^1 is the base. A merge queue may
  # put several commits on top of the base, and names it.
  BASE: ${{ github.event.merge_group.base_sha || 'HEAD^1' }}

jobs:
  layout:
    runs-on: ubuntu-latest
    steps:
      # With the whole history, a pull request can repair a schema that is invalid in its base.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
          submodules: recursive
          persist-credentials: false

      # The base may pin a commit that is on no branch, or a submodule that has since been removed.
      # If that one is private, give the checkout a `token` and let it persist.
      - name: Fetch the submodules of the base
        run: |
          visit() {
            git submodule --quiet deinit --all --force &&
              git checkout --quiet --force --detach "$1" &&
              git submodule --quiet update --init --recursive
          }
          merged=$(git rev-parse HEAD)
          visit "$BASE" || echo "The base is incomplete. layoutc will stop if it needs what is missing."
          visit "$merged"

      - name: Build layoutc
        run: |
          sudo apt-get update
          sudo apt-get install -y libyaml-dev
          cmake -S "$LAYOUTC_SOURCE" -B "$RUNNER_TEMP/build" -DCMAKE_BUILD_TYPE=Release -DLAYOUTC_BUILD_TESTS=OFF
          cmake --build "$RUNNER_TEMP/build" --parallel 4
          cmake --install "$RUNNER_TEMP/build" --prefix "$RUNNER_TEMP/layoutc"
          echo "$RUNNER_TEMP/layoutc/bin" >>"$GITHUB_PATH"

      - name: Write the report
        run: |
          layoutc diff --against "$BASE" "$SCHEMA" --format markdown --fail-on none >"$RUNNER_TEMP/report.md"
          cat "$RUNNER_TEMP/report.md" >>"$GITHUB_STEP_SUMMARY"

      # A fork's token cannot comment. Its pull request still gets the summary, the annotations
      # and the gate. A merge queue has no pull request to comment on.
      - name: Post or update the comment
        if: github.event.pull_request.head.repo.full_name == github.repository
        continue-on-error: true
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          export MARK="<!-- layoutc diff $SCHEMA -->"
          issues="repos/$GITHUB_REPOSITORY/issues"
          body="$RUNNER_TEMP/comment.md"
          echo "$MARK" | cat - "$RUNNER_TEMP/report.md" >"$body"
          ids=$(gh api --paginate "$issues/$NUMBER/comments" --jq \
            '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id')
          changes=$(layoutc diff --against "$BASE" "$SCHEMA" --format json --fail-on none | jq '.changes | length')
          if [[ -n $ids ]]; then
            gh api --silent --method PATCH "$issues/comments/${ids%%$'\n'*}" --field "body=@$body"
          elif ((changes > 0)); then
            gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$body"
          fi

      - name: Annotate the schema, and gate the merge
        run: |
          layoutc diff --against "$BASE" "$SCHEMA" --format github
