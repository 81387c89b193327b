t: 1..2
repeat t:
    k: 1..n, n: 2..30, m: 0..20
    p[n]: 1..n
    where permutation(p)
    a[k]: -10^20..1e18
    where sorted(a)
    repeat m:
        u: 1..n, v: 1..n, w: 0.0..9.9
    where connected(n, u, v), simple(n, u, v)
    repeat 2:
        row: [.#S]{n}
    where count(row, "S") == 1
where sum(n) <= 30
repeat 1..6 until "END":
    either:
        "add", x: -1e9..1e9
    or:
        s: [()]{2..10}
        where balanced(s)
