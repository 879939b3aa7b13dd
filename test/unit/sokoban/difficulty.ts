/**
 * How many positions a breadth-first search over pushes finds in all the rounds up to the one that solves the
 * level; null if none does. Counting whole rounds makes that independent of the order in which pushes are tried.
 * It shares no code with the game, and prunes nothing but boxes pushed into a corner.
 */
export function difficultyOf(board: readonly string[]): number | null {
  const squares = [...board.join('')];
  const width = squares.length / board.length;
  const steps = [-width, width, -1, 1];
  const cellsOf = (symbols: string) =>
    squares.flatMap((symbol, cell) => (symbols.includes(symbol) ? [cell] : []));
  const goals = cellsOf('.*+');
  const isWall = (cell: number) => squares[cell] === '#';
  const isTrap = (cell: number) =>
    !goals.includes(cell) &&
    [-1, 1].some((x) => isWall(cell + x)) &&
    [-width, width].some((y) => isWall(cell + y));

  const seen = new Set<string>();
  /** The position, unless it was found before, perhaps with the player elsewhere in the same region. */
  const discover = (boxes: number[], player: number[]) => {
    const region = new Set(player);
    for (const cell of region) {
      for (const step of steps)
        if (!isWall(cell + step) && !boxes.includes(cell + step)) region.add(cell + step);
    }
    const key = `${Math.min(...region)} ${boxes.sort((a, b) => a - b).join()}`;
    if (seen.has(key)) return [];
    seen.add(key);
    return [{ boxes, region }];
  };

  let round = discover(cellsOf('$*'), cellsOf('@+'));
  while (round.length > 0) {
    if (round.some(({ boxes }) => boxes.every((box) => goals.includes(box)))) return seen.size;
    round = round.flatMap(({ boxes, region }) =>
      boxes.flatMap((box) =>
        steps.flatMap((step) => {
          const to = box + step;
          if (!region.has(box - step) || isWall(to) || boxes.includes(to) || isTrap(to)) return [];
          return discover([...boxes.filter((other) => other !== box), to], [box]);
        }),
      ),
    );
  }
  return null;
}
