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
    description: The model's name, if it is not to come from nlmspell.toml. "builtin" needs no download.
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

    # A saved cache is never updated. The large model is saved once, and each commit saves only its results.
    - name: Restore the model
      id: model
      uses: actions/cache/restore@v4
      with:
        path: |
          ${{ runner.temp }}/nlmspell/models
          ${{ runner.temp }}/nlmspell/graphs
        key: nlmspell-model-${{ runner.os }}-${{ runner.arch }}-
        restore-keys: nlmspell-model-${{ runner.os }}-${{ runner.arch }}-

    - name: Restore the results
      id: results
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/nlmspell/results
        key: nlmspell-results-${{ runner.os }}-${{ runner.arch }}-${{ github.sha }}
        restore-keys: nlmspell-results-${{ runner.os }}-${{ runner.arch }}-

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

    # A run with findings fails, and its work is worth keeping too.
    - name: Name the model's files
      id: files
      if: ${{ !cancelled() }}
      shell: bash
      run: |
        sum=$( (ls "$RUNNER_TEMP"/nlmspell/{models,graphs} 2>/dev/null || true) | git hash-object --stdin)
        echo "key=nlmspell-model-$RUNNER_OS-$RUNNER_ARCH-$sum" >> "$GITHUB_OUTPUT"

    - name: Save the model
      if: ${{ !cancelled() && steps.files.outputs.key != steps.model.outputs.cache-matched-key }}
      uses: actions/cache/save@v4
      with:
        path: |
          ${{ runner.temp }}/nlmspell/models
          ${{ runner.temp }}/nlmspell/graphs
        key: ${{ steps.files.outputs.key }}

    - name: Save the results
      if: ${{ !cancelled() && steps.results.outputs.cache-hit != 'true' }}
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/nlmspell/results
        key: ${{ steps.results.outputs.cache-primary-key }}
