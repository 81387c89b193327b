use std::hint::black_box;

fn depth(n: usize) -> usize {
    if n == 0 { 0 } else { black_box(depth(n - 1)) + 1 }
}

fn main() {
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    let (what, n) = line.split_once(' ').unwrap();
    let n: usize = n.parse().unwrap();
    match what {
        "greet" => return println!("정답"),
        "throw" => panic!("planted"),
        "recurse" => return println!("{}", depth(n)),
        "hold" => drop(black_box(vec![1u8; n << 20])),
        "absurd" => drop(black_box(vec![1u8; 1 << 45])),
        _ => (0..n).for_each(|_| drop(black_box(vec![1u8; 1 << 20]))),
    }
    println!("{n}");
}
