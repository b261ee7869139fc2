#compdef spirv2wgsl
# Zsh completion for spirv2wgsl. The command itself lists its options.

local line action
local -a field specifications

for line in ${(f)"$(_call_program options ${words[1]} --list-options)"}; do
  # Spelling, argument, choices, help.
  field=("${(@ps:\t:)line}")
  case $field[2] in
    FILE) action=_files ;;
    DIR) action='_files -/' ;;
    *) action=${field[3]:+($field[3])} ;;
  esac
  line="[${field[4]//\]/\\]}]"
  if [[ -z $field[2] ]]; then
    specifications+=("$field[1]$line")
  elif [[ $field[2] == 'N SPACE' ]]; then
    specifications+=("*$field[1]$line:N: :SPACE:(all)")
  elif [[ $field[1] == -? ]]; then
    specifications+=("*$field[1]+$line:${field[2]//:/\\:}:$action")
  else
    specifications+=("*$field[1]=$line:${field[2]//:/\\:}:$action")
  fi
done

_arguments -S $specifications '*:input:_files'
