name: nlmspell
description: Check spelling with a language model that runs on the runner, and annotate the findings.
branding:
  icon: check-circle
  color: blue

inputs:
  paths:
    description: Files, folders or globs, one on each line.
    default: .
  since:
    description: A git revision. Only the paragraphs that have changed since then are checked.
    default: ""
  model:
    description: The model's name, if it is not to come from nlmspell.toml. "ngram" needs no download.
    default: ""
  fail-on:
    description: Which findings fail the step, "any", "sure" or "none".
    default: any

runs:
  using: composite
  steps:
    - name: Build nlmspell
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --include=dev --ignore-scripts --no-audit --no-fund && npm run build

    # A saved cache is never updated, so each commit saves its own and starts from the latest.
    - name: Keep the model and the results
      uses: actions/cache@v4
      with:
        path: ${{ runner.temp }}/nlmspell
        key: nlmspell-${{ runner.os }}-${{ runner.arch }}-${{ github.sha }}
        restore-keys: nlmspell-${{ runner.os }}-${{ runner.arch }}-

    # The inputs go through the environment, so that the shell never reads them as code.
    - name: Check spelling
      shell: bash
      env:
        NLMSPELL_CACHE_DIR: ${{ runner.temp }}/nlmspell
        PATHS: ${{ inputs.paths }}
        SINCE: ${{ inputs.since }}
        MODEL: ${{ inputs.model }}
        FAIL_ON: ${{ inputs.fail-on }}
      run: |
        args=(--strict --format github --fail-on "$FAIL_ON" ${SINCE:+--since "$SINCE"} ${MODEL:+--model "$MODEL"} --)
        while read -r path; do
          if [ -n "$path" ]; then args+=("$path"); fi
        done <<< "$PATHS"
        node "$GITHUB_ACTION_PATH/dist/lib/cli.cjs" check "${args[@]}"
