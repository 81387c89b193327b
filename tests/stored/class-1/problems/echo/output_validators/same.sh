if [ "$(cat)" = "$(cat "$2")" ]; then exit 42; fi
echo "not the same" > "$3/judgemessage.txt"
exit 43
