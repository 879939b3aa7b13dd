/** Solved by `rrr`: a step, a push, and a push onto the goal. */
export const CORRIDOR = { level: { text: '#######\n#@ $ .#\n#######' } };

/** Room to walk up and down for ever without touching the box. */
export const HALL = { level: { text: '#####\n#@$.#\n#   #\n#####' } };
