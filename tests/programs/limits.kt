fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

fun main() {
    val (what, number) = readLine()!!.split(" ")
    val n = number.toInt()
    if (what == "throw") throw IllegalStateException("planted")
    if (what == "recurse") return println(depth(n))
    val kept = arrayOfNulls<ByteArray>(if (what == "absurd") 2_000_000_000 else if (what == "hold") n else 4)
    for (i in 0 until n) kept[i % kept.size] = ByteArray(1 shl 20) { 1 }
    println(if (what == "greet") "정답" else number)
}
