read a b; m=$((a > b ? a : b)); echo $((m > 0 ? m : 0))
