export const round = (value, digits = 1) => Number(value.toFixed(digits));

export function quantile(values, share) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
}

export const median = (values) => quantile(values, 0.5);

/** One row with the median of each column of `rows`. */
export function medians(rows) {
  return Object.fromEntries(
    Object.keys(rows[0]).map((key) => [key, round(median(rows.map((row) => row[key])))]),
  );
}

/** Prints the rows and, if there are two, the first over the second. */
export function compare(title, rows) {
  const [ours, theirs] = Object.values(rows);
  const ratios = theirs && Object.keys(ours).map((key) => [key, round(ours[key] / theirs[key], 2)]);
  console.log(title);
  console.table(ratios ? { ...rows, ratio: Object.fromEntries(ratios) } : rows);
}

/** Has the systems take turns, so that a slow minute of the machine does not fall on one. Answers each one's medians. */
export async function inTurns(systems, rounds, measure) {
  const rows = systems.map(() => []);
  for (let turn = 0; turn < rounds; turn++)
    for (const [index, system] of systems.entries()) rows[index].push(await measure(system));
  return Object.fromEntries(systems.map(({ name }, index) => [name, medians(rows[index])]));
}
