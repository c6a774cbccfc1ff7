complete -c gmtravel -f -a '(gmtravel completion fish --line (commandline -cp) 2>/dev/null)'
