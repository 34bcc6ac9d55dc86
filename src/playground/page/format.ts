// Numbers and names as the page prints them.

/** Six decimals, as in perron's tables, or three digits where those would say little. */
export function score(value: number): string {
  return value === 0 || value >= 1e-4 ? value.toFixed(6) : value.toExponential(2);
}

/** Four digits, without trailing zeros. */
export function brief(value: number): string {
  return value !== 0 && value < 1e-4 ? value.toExponential(2) : String(+value.toPrecision(4));
}

/** A chance as the fraction 1/n, if it is one. */
export function chance(value: number): string {
  const n = Math.round(1 / value);
  return n > 1 && Math.abs(n * value - 1) < 1e-12 ? `1/${n}` : brief(value);
}

export function count(value: number, noun: string, plural = "s"): string {
  return `${value.toLocaleString("en")} ${noun}${value === 1 ? "" : plural}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Drops what URLs have in common: the scheme, and any folder that holds all of them. */
export function shortNames(names: string[]): string[] {
  const first = names[0] ?? "";
  let shared = first.slice(0, first.lastIndexOf("/") + 1);
  for (const name of names) {
    while (!name.startsWith(shared)) shared = shared.replace(/[^/]*\/$/, "");
  }
  const hasHost = /^\w+:\/\/.*\//.test(shared);
  return names.map((name) =>
    hasHost ? name.slice(shared.length) || "/" : name.replace(/^https?:\/\/(www\.)?(?=.)/, ""),
  );
}

export function clip(text: string, length: number): string {
  const letters = Array.from(text);
  if (letters.length <= length) return text;
  const half = Math.floor(length / 2);
  return [...letters.slice(0, half), "…", ...letters.slice(half + 1 - length)].join("");
}
