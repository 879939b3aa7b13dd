/** Files under `from` import nothing but `allowed`. */
const only = (name, from, allowed) => ({
  name,
  severity: 'error',
  from: { path: from },
  to: { pathNot: allowed },
});

const never = (name, from, to) => ({ name, severity: 'error', from, to });

/** One game's rules, its Nest module with its storage and workers, and its commands. */
const OF_A_GAME = '^src/(?:domain/games|modules/games|cli)/(sokoban|pacman|xonix|turf)/';
const BUILT_IN = '^src/domain/games/built-in';
const REACT = '^node_modules/(@types/)?react(-dom)?/';
const ZOD = '^node_modules/zod/';

/** Imports point inward: server, modules, infra, runtime, use cases, the game model. */
module.exports = {
  forbidden: [
    never('no-cycles', { path: '^src/' }, { circular: true }),

    only('common-stands-alone', '^src/domain/common/', ['^src/domain/common/', ZOD]),
    only('the-model-knows-no-use-case', '^src/domain/game/', [
      '^src/domain/(common|game)/',
      '^node_modules/@noble/hashes/',
      ZOD,
    ]),
    only('the-domain-runs-in-a-browser', '^src/domain/(features/|games/(?!turf/))', [
      '^src/domain/',
      '^node_modules/(@noble/hashes|htmlparser2)/',
      ZOD,
    ]),
    only('the-runtime-knows-only-the-domain', '^src/runtime/', [
      '^src/(runtime|domain)/',
      '^(crypto|events)$',
      '^node_modules/@discoveryjs/json-ext/',
    ]),
    never('infra-knows-no-nest', { path: '^src/infra/' }, { path: '^src/modules/|^node_modules/@nestjs/' }),
    never('nothing-looks-up', { path: '^src/(infra|modules)/' }, { path: '^src/(server|cli|sdk)/' }),

    never(
      'shared-code-knows-no-game',
      { path: '^src/(domain|runtime|infra|modules|cli)/', pathNot: [OF_A_GAME, BUILT_IN, '^src/cli/verify'] },
      { path: [OF_A_GAME, BUILT_IN] },
    ),
    never('a-game-knows-no-other', { path: OF_A_GAME }, { path: OF_A_GAME, pathNot: '/$1/' }),
    only('turf-is-written-as-a-studio-would', '^src/domain/games/turf/', [
      '^src/domain/games/turf/',
      '^src/sdk/game/',
    ]),

    only('a-game-needs-only-the-contract', '^src/sdk/game/', [
      '^src/domain/game/definition/(definition|event|math)\\.ts',
      ZOD,
    ]),
    only('the-engine-needs-no-server', '^src/sdk/engine/', ['^src/(sdk/engine|domain)/', ZOD]),
    only(
      'synced-play-needs-only-the-model',
      '^src/sdk/client/synced/',
      '^src/(sdk/client|domain/(common|game))/',
    ),
    never(
      'the-client-stands-alone',
      { path: '^src/sdk/client/(?!synced/)' },
      {
        pathNot:
          '^src/sdk/client/|/(common/patch|definition/event|views/live-messages)\\.ts$|^node_modules/(ws|@types/ws)/',
        dependencyTypesNot: ['type-only'],
      },
    ),
    only('the-hooks-need-only-the-client', '^src/sdk/react/', [
      '^src/sdk/(react/|client/(?!synced/))',
      '/definition/definition\\.ts$',
      REACT,
    ]),
    never('react-is-optional', { path: '^src/(?!sdk/react/)' }, { path: ['^src/sdk/react/', REACT] }),
    only('check-needs-no-server', '^src/cli/check/', [
      '^src/(cli/check|domain/(common|game))/',
      '^(util|vm)$',
      '^node_modules/json-schema-faker/',
      ZOD,
    ]),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    preserveSymlinks: true,
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
