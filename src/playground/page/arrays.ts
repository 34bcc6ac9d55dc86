/** An item that is known to be there. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`there is no item ${index}`);
  return item;
}

/** The indices of `values`, greatest value first. */
export function descending(values: ArrayLike<number>): number[] {
  return Array.from(values, (_, i) => i).sort((a, b) => at(values, b) - at(values, a));
}

/** Cuts a flat list of numbers into records with these fields. */
export function rows<Field extends string>(
  flat: ArrayLike<number>,
  fields: readonly Field[],
): Record<Field, number>[] {
  const records = [];
  for (let k = 0; k < flat.length;) {
    const record = {} as Record<Field, number>;
    for (const field of fields) record[field] = at(flat, k++);
    records.push(record);
  }
  return records;
}
