# complete.zsh FOLDER LINE: types the line and a tab into a zsh that has the
# folder's completions, and prints what the line became.
zmodload zsh/zpty
export COMPLETIONS=$1
zpty shell zsh -f -i
zpty -w shell 'fpath=($COMPLETIONS $fpath); autoload compinit; compinit -u -D
show() { print -r -- "${:-LINE}=${BUFFER}="; exit }; zle -N show; bindkey -e "^T" show; print ${:-READY}!'
zpty -r shell output '*READY!*'
zpty -w -n shell "$2"$'\t\C-T'
zpty -r shell output '*LINE=*='$'\r'
print -r -- "${${output##*LINE=}%=*}"
