"""A plain Sokoban in NumPy, as the baseline of the benchmark and a second opinion on the rules."""

import numpy as np

CELLS = "# .*$@+"
WALL, FLOOR, GOAL, BOX_ON_GOAL, BOX, PLAYER, PLAYER_ON_GOAL = range(7)
SIDE = 10


def random_rooms(count, seed, boxes=4):
    """Returns walled rooms of 10 by 10 as XSB rows. They can be played, but few can be solved."""
    random = np.random.default_rng(seed)
    inside = np.array(list(("@" + "$." * boxes + "#" * 12).ljust((SIDE - 2) ** 2)))
    rooms = np.full((count, SIDE, SIDE), "#")
    rooms[:, 1:-1, 1:-1] = random.permuted(np.tile(inside, (count, 1)), axis=1).reshape(count, SIDE - 2, SIDE - 2)
    return rooms.view(f"U{SIDE}")[..., 0].tolist()


def write_rooms(path, rooms):
    path.write_text("".join(f"; {index}\n" + "\n".join(rows) + "\n\n" for index, rows in enumerate(rooms)))
    return path


class NumpySokoban:
    """Steps many rooms of one size at once. An episode that has ended begins again on the next step."""

    def __init__(self, rooms, count, max_steps=120):
        self.shape = len(rooms[0]), len(rooms[0][0])
        self.rooms = np.array([[CELLS.index(cell) for cell in "".join(rows)] for rows in rooms], np.uint8)
        self.offsets = np.array([-self.shape[1], 1, self.shape[1], -1])
        self.max_steps = max_steps
        self.all = np.arange(count)
        self.walls, self.goals, self.boxes = np.zeros((3, count, self.rooms.shape[1]), bool)
        self.player, self.steps = np.zeros((2, count), int)
        self.ended = np.ones(count, bool)

    def step(self, actions, next_rooms):
        """Where an episode begins, it is in the room that `next_rooms` names, from 0."""
        fresh = self.ended
        self.begin(fresh, self.rooms[next_rooms[fresh]])

        offset = self.offsets[actions]
        moves = self.open_ways()[self.all, actions] & ~fresh
        self.player += moves * offset
        pushers = np.flatnonzero(self.boxes[self.all, self.player])
        source = self.player[pushers]
        target = source + offset[pushers]
        self.boxes[pushers, source], self.boxes[pushers, target] = False, True

        rewards = np.where(fresh, 0, -0.1)
        rewards[pushers] += self.goals[pushers, target].astype(int) - self.goals[pushers, source]
        solved = (self.boxes == self.goals).all(axis=1)
        rewards += 10 * solved
        self.steps += ~fresh
        truncated = (self.steps >= self.max_steps) & ~solved
        self.ended = solved | truncated
        return self.observe(), rewards, solved, truncated, self.open_ways() & ~solved[:, None]

    def begin(self, which, cells):
        self.walls[which] = cells == WALL
        self.goals[which] = (cells == GOAL) | (cells == BOX_ON_GOAL) | (cells == PLAYER_ON_GOAL)
        self.boxes[which] = (cells == BOX) | (cells == BOX_ON_GOAL)
        self.player[which] = (cells >= PLAYER).argmax(axis=1)
        self.steps[which] = 0

    def open_ways(self):
        rows = self.all[:, None]
        ahead = self.player[:, None] + self.offsets
        beyond = (ahead + self.offsets) % self.walls.shape[1]
        stuck = self.boxes[rows, ahead] & (self.walls[rows, beyond] | self.boxes[rows, beyond])
        return ~self.walls[rows, ahead] & ~stuck

    def observe(self):
        goals = self.goals.view(np.uint8)
        cells = np.where(self.boxes, BOX - goals, FLOOR + goals) * ~self.walls
        cells[self.all, self.player] = PLAYER + goals[self.all, self.player]
        return cells.reshape(-1, *self.shape)


def compare(envs, baseline, steps, seed):
    """Plays the same random actions in both, and raises at the first difference. Returns how many were solved."""
    random = np.random.default_rng(seed)
    observations, info = envs.reset(seed=seed)
    expected, *_ = baseline.step(np.zeros(envs.num_envs, int), info["level"] - 1)
    np.testing.assert_array_equal(observations, expected)
    solved = 0
    for step in range(steps):
        actions = random.integers(4, size=envs.num_envs)
        *results, info = envs.step(actions)
        names = ["observations", "rewards", "terminated", "truncated", "masks"]
        expected = baseline.step(actions, info["level"] - 1)
        for name, ours, theirs in zip(names, [*results, info["action_mask"]], expected, strict=True):
            np.testing.assert_array_equal(ours, theirs, f"The {name} differ at step {step}.")
        solved += results[2].sum()
    return solved
