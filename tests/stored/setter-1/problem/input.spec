n: 1..9
repeat n:
    w: 1..9
