/** Solves the classic level, though far from the best way: a greedy search found it. */
export const CLASSIC_SOLUTION =
  'ullluuuLUluurDldlDDulldddrRddrrrruuluuulLuuulDrddrrdddrddlllluuRRRRllllllulldRRRRRRllddrrrruuRRRRRRl' +
  'lllllddlllluurrRRRRRRRdrUluRdllllllluuulluurDldLdDDrrruuuLuullDDDDuuurrdLulDDurrrdddllLLLuuuRlddlldR' +
  'RRRRRRRRRRRRurDldRulllllllllllluuurRdDuuurrdLulDDulldddrRRRRuuullldDuulldddrRRluuurrrdddRRRRRRllllld' +
  'dllllUdrrrruurrrrrurRllddrUluRdllllllddlllluUrRRuuullldDuulldddrRRluuurrrdddRddlllluurRllddrrrruuRRR' +
  'RRdrRlluurDldRuRlllllllddlllluurrRRRRRRRR';
