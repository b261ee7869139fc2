# shellcheck shell=bash
# Bash completion for spirv2wgsl. The command itself lists its options.

_spirv2wgsl() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
  local spelling argument choices spellings=''
  # Bash makes the = of --name=value a word of its own.
  if [[ $current == = ]]; then
    current=
  elif [[ $previous == = ]]; then
    previous=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  COMPREPLY=()
  # `read` would join neighbouring tabs, and lose the empty fields.
  while IFS=$'\037' read -r spelling argument choices _; do
    spellings+=" $spelling"
    if [[ $spelling == "$previous" && $argument ]]; then
      if [[ $argument == DIR ]]; then
        compopt -o filenames 2>/dev/null
        mapfile -t COMPREPLY < <(compgen -d -- "$current")
      else
        local head=${current%"${current##*,}"}
        mapfile -t COMPREPLY < <(compgen -P "$head" -W "$choices" -- "${current##*,}")
      fi
      return
    fi
  done < <("${COMP_WORDS[0]/#\~/$HOME}" --list-options | tr '\t' '\037')

  if [[ $current == -* ]]; then
    mapfile -t COMPREPLY < <(compgen -W "$spellings" -- "$current")
  fi
}

complete -o default -F _spirv2wgsl spirv2wgsl
