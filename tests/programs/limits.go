package main

import (
	"bytes"
	"fmt"
)

var kept [][]byte

func depth(n int) int {
	if n == 0 {
		return 0
	}
	return depth(n-1) + 1
}

func main() {
	what, n := "", 0
	fmt.Scan(&what, &n)
	switch what {
	case "greet":
		fmt.Println("정답")
		return
	case "throw":
		panic("planted")
	case "recurse":
		fmt.Println(depth(n))
		return
	}
	kept = make([][]byte, map[string]int{"hold": n, "absurd": 1 << 36, "churn": 4}[what])
	for i := 0; i < n; i++ {
		kept[i%len(kept)] = bytes.Repeat([]byte{1}, 1<<20)
	}
	fmt.Println(n)
}
