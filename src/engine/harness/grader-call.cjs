// Reads a function's arguments, calls it once the submission's file has run, and writes its result.
"use strict";
const fs = require("fs");

/**
 * An integer that a number cannot hold exactly becomes a BigInt.
 * @param {string} line
 * @returns {unknown}
 */
function parse(line) {
  if (!/\d{16}/.test(line)) return JSON.parse(line);
  const marked = line.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
    /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"\\u0000${token}"` : token,
  );
  return JSON.parse(marked, (_, value) =>
    typeof value === "string" && value.startsWith("\0") ? BigInt(value.slice(1)) : value,
  );
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function show(value) {
  if (typeof value === "bigint" || typeof value === "number") return String(value);
  if (typeof value !== "object" || value === null) return JSON.stringify(value) ?? "null";
  if (Symbol.iterator in value) return `[${Array.from(/** @type {Iterable<unknown>} */ (value), show).join(",")}]`;
  const fields = Object.entries(value).map(([name, item]) => `${JSON.stringify(name)}:${show(item)}`);
  return `{${fields.join(",")}}`;
}

/** @param {() => (...values: unknown[]) => unknown} find */
module.exports = (find) => {
  const values = fs.readFileSync(0, "utf8").split("\n").filter((line) => line.trim()).map(parse);
  // The file's own test code may fail, now that the input has been read.
  /** @param {unknown} error */
  const skip = (error) => console.error(`the rest of the file was skipped: ${error}`);
  process.on("uncaughtException", skip);
  setImmediate(() => {
    process.off("uncaughtException", skip);
    /** @param {unknown} result */
    const finish = (result) => fs.writeFileSync("grader-result.json", `${show(result)}\n`);
    const result = find()(...values);
    if (result instanceof Promise) result.then(finish);
    else finish(result);
  });
};
