read -r answer <"$2"; read -r output <"$3"
if [ "$output" = "$answer" ]; then echo 1; elif [ "$output" = "-$answer" ]; then echo 0.5; else echo 0; fi
