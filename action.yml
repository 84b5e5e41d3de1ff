name: sublang
description: Checks Captain Sonar scenarios, shows each finding on its line, and can publish a pack.

branding:
  icon: anchor
  color: blue

inputs:
  paths:
    description: The files, folders and packs to check, one a line.
    default: .
  strict:
    description: Whether warnings fail the job too, true or false.
    default: "false"
  fmt:
    description: Whether files must be in the canonical style, true or false.
    default: "false"
  sarif-file:
    description: Where to write a SARIF report as well. By default none is written.
    default: ""
  publish:
    description: >-
      A folder in which to build the site of the one pack in paths, which is then uploaded for
      actions/deploy-pages. By default nothing is published.
    default: ""
  publish-url:
    description: The address at which the site will stand, for link previews.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v7
      with:
        python-version: "3.12"
        update-environment: false # The job's later steps keep their own Python.

    - name: Install sublang
      id: install
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        PUBLISH: ${{ inputs.publish }}
      run: |
        # Outside GitHub's own tool cache, as on a self-hosted runner, Python needs this to start.
        libraries="$(dirname -- "$PYTHON")/../lib"
        export LD_LIBRARY_PATH="$libraries${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
        # Without -I, a venv.py or a pip folder in the pull request would be run.
        "$PYTHON" -I -m venv "$RUNNER_TEMP/sublang"
        bin="$RUNNER_TEMP/sublang/bin"
        [[ -d $bin ]] || bin="$RUNNER_TEMP/sublang/Scripts"
        "$bin/python" -I -m pip install --quiet --disable-pip-version-check \
          "$GITHUB_ACTION_PATH${PUBLISH:+[publish]}"
        echo "command=$bin/sublang" >>"$GITHUB_OUTPUT"
        echo "libraries=$LD_LIBRARY_PATH" >>"$GITHUB_OUTPUT"

    # Inputs reach the script as variables only, so that none is ever read as code.
    - name: Check scenarios
      shell: bash
      env:
        SUBLANG: ${{ steps.install.outputs.command }}
        LD_LIBRARY_PATH: ${{ steps.install.outputs.libraries }}
        PATH_LINES: ${{ inputs.paths }}
        STRICT: ${{ inputs.strict }}
        FMT: ${{ inputs.fmt }}
        SARIF_FILE: ${{ inputs.sarif-file }}
        PUBLISH: ${{ inputs.publish }}
        PUBLISH_URL: ${{ inputs.publish-url }}
      run: |
        for flag in "$STRICT" "$FMT"; do
          if [[ $flag != true && $flag != false ]]; then
            echo "::error::The inputs 'strict' and 'fmt' are either true or false."
            exit 2
          fi
        done
        paths=()
        while read -r path; do
          [[ -z $path ]] || paths+=("$path")
        done <<<"$PATH_LINES"
        ((${#paths[@]})) || paths=(.)
        if [[ -n $PUBLISH ]] && ((${#paths[@]} > 1)); then
          echo "::error::With the input 'publish', 'paths' names one pack."
          exit 2
        fi
        check=("$SUBLANG" check)
        [[ $STRICT == false ]] || check+=(--strict)

        status=0
        "${check[@]}" --format github -- "${paths[@]}" || status=$?
        if [[ -n $SARIF_FILE ]]; then
          mkdir -p -- "$(dirname -- "$SARIF_FILE")"
          "${check[@]}" --format sarif -- "${paths[@]}" >"$SARIF_FILE" || status=$?
        fi
        if [[ $FMT == true ]]; then
          "$SUBLANG" fmt --check -- "${paths[@]}" || status=$?
        fi
        if [[ -n $PUBLISH ]] && ((status == 0)); then
          "$SUBLANG" publish --output="$PUBLISH" --url="$PUBLISH_URL" -- "${paths[0]}"
        fi
        exit "$status"

    - if: inputs.publish != ''
      uses: actions/upload-pages-artifact@v5
      with:
        path: ${{ inputs.publish }}
