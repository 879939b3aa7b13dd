// Known answers, from the sources credited in docs/pacman.md. Tiles are [column, row].

// prettier-ignore
export const TARGETS = [
  { id: 'blinky-direct', ghost: 'blinky', mode: 'chase', pacTile: [6, 26], pacHeading: 'up', target: [6, 26] },
  { id: 'pinky-left', ghost: 'pinky', mode: 'chase', pacTile: [12, 23], pacHeading: 'left', target: [8, 23] },
  { id: 'pinky-right', ghost: 'pinky', mode: 'chase', pacTile: [12, 23], pacHeading: 'right', target: [16, 23] },
  { id: 'pinky-down', ghost: 'pinky', mode: 'chase', pacTile: [6, 20], pacHeading: 'down', target: [6, 24] },
  { id: 'pinky-up-overflow', ghost: 'pinky', mode: 'chase', pacTile: [21, 20], pacHeading: 'up', target: [17, 16] },
  { id: 'pinky-up-off-screen', ghost: 'pinky', mode: 'chase', pacTile: [1, 5], pacHeading: 'up', target: [-3, 1] },
  { id: 'inky-right', ghost: 'inky', mode: 'chase', pacTile: [12, 23], pacHeading: 'right', blinkyTile: [9, 20], target: [19, 26] },
  { id: 'inky-left', ghost: 'inky', mode: 'chase', pacTile: [6, 26], pacHeading: 'left', blinkyTile: [21, 8], target: [-13, 44] },
  { id: 'inky-down', ghost: 'inky', mode: 'chase', pacTile: [6, 10], pacHeading: 'down', blinkyTile: [6, 8], target: [6, 16] },
  { id: 'inky-up-overflow', ghost: 'inky', mode: 'chase', pacTile: [21, 20], pacHeading: 'up', blinkyTile: [18, 23], target: [20, 13] },
  { id: 'inky-pivot-on-blinky', ghost: 'inky', mode: 'chase', pacTile: [10, 8], pacHeading: 'right', blinkyTile: [12, 8], target: [12, 8] },
  { id: 'clyde-64', ghost: 'clyde', mode: 'chase', pacTile: [14, 8], pacHeading: 'left', clydeTile: [6, 8], target: [14, 8] },
  { id: 'clyde-49', ghost: 'clyde', mode: 'chase', pacTile: [13, 8], pacHeading: 'left', clydeTile: [6, 8], target: [0, 34] },
  { id: 'clyde-61', ghost: 'clyde', mode: 'chase', pacTile: [12, 23], pacHeading: 'left', clydeTile: [6, 18], target: [0, 34] },
  { id: 'clyde-65', ghost: 'clyde', mode: 'chase', pacTile: [13, 8], pacHeading: 'left', clydeTile: [6, 12], target: [13, 8] },
  { id: 'blinky-scatter', ghost: 'blinky', mode: 'scatter', target: [25, -1] },
  { id: 'pinky-scatter', ghost: 'pinky', mode: 'scatter', target: [2, -1] },
  { id: 'inky-scatter', ghost: 'inky', mode: 'scatter', target: [27, 34] },
  { id: 'clyde-scatter', ghost: 'clyde', mode: 'scatter', target: [0, 34] },
] as const;

// prettier-ignore
export const TURNS = [
  { id: 'nearest', tile: [6, 8], heading: 'up', target: [25, -1], eyes: false, turn: 'right' },
  { id: 'tie-up-left', tile: [6, 8], heading: 'left', target: [3, 5], eyes: false, turn: 'up' },
  { id: 'tie-up-down', tile: [6, 8], heading: 'left', target: [20, 8], eyes: false, turn: 'up' },
  { id: 'tie-up-right', tile: [6, 8], heading: 'right', target: [9, 5], eyes: false, turn: 'up' },
  { id: 'tie-left-down', tile: [6, 8], heading: 'down', target: [3, 11], eyes: false, turn: 'left' },
  { id: 'tie-left-right', tile: [6, 8], heading: 'up', target: [6, 20], eyes: false, turn: 'left' },
  { id: 'tie-down-right', tile: [6, 8], heading: 'right', target: [9, 11], eyes: false, turn: 'down' },
  { id: 'tie-three-way', tile: [21, 23], heading: 'down', target: [21, 23], eyes: false, turn: 'left' },
  { id: 'corner', tile: [1, 4], heading: 'up', target: [0, 34], eyes: false, turn: 'right' },
  { id: 'no-up-12-14', tile: [12, 14], heading: 'left', target: [12, 4], eyes: false, turn: 'left' },
  { id: 'no-up-15-14', tile: [15, 14], heading: 'right', target: [15, 4], eyes: false, turn: 'right' },
  { id: 'no-up-12-26', tile: [12, 26], heading: 'right', target: [12, 4], eyes: false, turn: 'right' },
  { id: 'no-up-15-26', tile: [15, 26], heading: 'left', target: [15, 4], eyes: false, turn: 'left' },
  { id: 'no-up-eyes', tile: [12, 26], heading: 'right', target: [13, 14], eyes: true, turn: 'up' },
  { id: 'no-up-entered-from-above', tile: [12, 14], heading: 'down', target: [25, -1], eyes: false, turn: 'right' },
  { id: 'door-closed', tile: [13, 14], heading: 'left', target: [13, 20], eyes: false, turn: 'left' },
  { id: 'tunnel-not-measured', tile: [6, 17], heading: 'down', target: [27, 17], eyes: false, turn: 'right' },
  { id: 'pinky-top-row', tile: [6, 4], heading: 'right', target: [2, -1], eyes: false, turn: 'right' },
  { id: 'pinky-scatter-loop', tile: [6, 8], heading: 'right', target: [2, -1], eyes: false, turn: 'up' },
] as const;

/**
 * Level; Pac-Man's speed, and in fright; a ghost's, frightened, and in the tunnel; dots and speed of Elroy 1,
 * and of Elroy 2; fright ticks; fruit and its points. Null is a speed that the level never uses.
 */
// prettier-ignore
export const LEVELS = [
  [1, 80, 90, 75, 50, 40, 20, 80, 10, 85, 360, 'cherries', 100],
  [2, 90, 95, 85, 55, 45, 30, 90, 15, 95, 300, 'strawberry', 300],
  [3, 90, 95, 85, 55, 45, 40, 90, 20, 95, 240, 'peach', 500],
  [4, 90, 95, 85, 55, 45, 40, 90, 20, 95, 180, 'peach', 500],
  [5, 100, 100, 95, 60, 50, 40, 100, 20, 105, 120, 'apple', 700],
  [6, 100, 100, 95, 60, 50, 50, 100, 25, 105, 300, 'apple', 700],
  [7, 100, 100, 95, 60, 50, 50, 100, 25, 105, 120, 'grapes', 1000],
  [8, 100, 100, 95, 60, 50, 50, 100, 25, 105, 120, 'grapes', 1000],
  [9, 100, 100, 95, 60, 50, 60, 100, 30, 105, 60, 'galaxian', 2000],
  [10, 100, 100, 95, 60, 50, 60, 100, 30, 105, 300, 'galaxian', 2000],
  [11, 100, 100, 95, 60, 50, 60, 100, 30, 105, 120, 'bell', 3000],
  [12, 100, 100, 95, 60, 50, 80, 100, 40, 105, 60, 'bell', 3000],
  [13, 100, 100, 95, 60, 50, 80, 100, 40, 105, 60, 'key', 5000],
  [14, 100, 100, 95, 60, 50, 80, 100, 40, 105, 180, 'key', 5000],
  [15, 100, 100, 95, 60, 50, 100, 100, 50, 105, 60, 'key', 5000],
  [16, 100, 100, 95, 60, 50, 100, 100, 50, 105, 60, 'key', 5000],
  [17, 100, null, 95, null, 50, 100, 100, 50, 105, 0, 'key', 5000],
  [18, 100, 100, 95, 60, 50, 100, 100, 50, 105, 60, 'key', 5000],
  [19, 100, null, 95, null, 50, 120, 100, 60, 105, 0, 'key', 5000],
  [20, 100, null, 95, null, 50, 120, 100, 60, 105, 0, 'key', 5000],
  [21, 90, null, 95, null, 50, 120, 100, 60, 105, 0, 'key', 5000],
] as const;
