read -r n; ((n <= $1))
