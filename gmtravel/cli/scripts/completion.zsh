_gmtravel() {
    local -a offered
    offered=(${(f)"$(gmtravel completion zsh --line "${words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null)"})
    compadd -U -S '' -- ${(M)offered:#*[/=]}
    compadd -U -- ${offered:#*[/=]}
}
(( $+functions[compdef] )) || { autoload -Uz compinit && compinit }
compdef _gmtravel gmtravel
