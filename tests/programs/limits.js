const [what, number] = require("fs").readFileSync("/dev/stdin", "utf8").trim().split(" ");
const n = Number(number);
const depth = (left) => (left ? depth(left - 1) + 1 : 0);

if (what === "throw") throw new RangeError("planted");
if (what === "absurd") new ArrayBuffer(2 ** 45);
const kept = new Array(what === "hold" ? n : 4);
for (let i = 0; i < n && what !== "recurse"; i++) kept[i % kept.length] = new Array(1 << 17).fill(i + 0.5);
console.log(what === "greet" ? "정답" : String(what === "recurse" ? depth(n) : n));
