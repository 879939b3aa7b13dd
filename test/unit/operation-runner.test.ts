import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { buildSchema, execute, type GraphQLObjectType, parse, validate } from 'graphql';
import { OperationRunner, RUNS_BEFORE_COMPILING } from '../../src/modules/graphql/operation-runner.js';

const schema = buildSchema(`
  scalar JSON
  enum Way { UP DOWN }
  input Point { x: Int = 7, y: Int, way: Way, json: JSON, more: [Inner!] }
  input Inner { y: Int }
  input Tree { branches: [Tree!] }
  interface Named { name: String }
  type Other implements Named { name: String, size: Int }
  type Query implements Named {
    name: String
    way: Way
    broken: Int
    missing: Int!
    self: Query
    all: [Named!]
    echo(n: Int = 3, id: ID, ns: [Int], point: Point, json: JSON, tree: Tree): String
  }
`);
const root: any = { __typename: 'Query', name: 'root', way: 'UP', missing: null };
Object.assign(root, { self: root, all: [root, { __typename: 'Other', name: 'other', size: 1 }] });
const fields = (schema.getType('Query') as GraphQLObjectType).getFields();
const sorted = (value: any): unknown =>
  value && typeof value === 'object'
    ? Object.keys(value)
        .sort()
        .flatMap((key) => (value[key] === undefined ? [] : [[key, sorted(value[key])]]))
    : value;
fields.echo.resolve = (_root, args) => JSON.stringify(sorted(args));
fields.broken.resolve = () => Promise.reject(new Error('Broken'));

const VARIABLES = {
  a: 'Boolean!',
  b: 'Boolean = true',
  n: 'Int',
  d: 'Int = 5',
  r: 'Int!',
  w: 'Way',
  p: 'Point',
  j: 'JSON',
};
const variables = fc.record(
  {
    a: fc.boolean(),
    b: fc.constantFrom(true, false, null),
    n: fc.constantFrom(0, 1, null, 2, 'x'),
    r: fc.constantFrom(0, 9),
    d: fc.constantFrom(0, null),
    w: fc.constantFrom('DOWN', null),
    p: fc.constantFrom({}, { x: null }, { y: 1, more: {} }, { json: { k: [1] } }, null),
    j: fc.constantFrom(0, 'text', { k: null }, [], null),
  },
  { requiredKeys: ['a', 'r'] },
);

const template = (texts: TemplateStringsArray, ...parts: fc.Arbitrary<string>[]) =>
  fc.tuple(...parts).map((values) => String.raw(texts, ...values));
const int = fc.constantFrom('1', 'null', '$n', '$d', '$r');
const json = fc.oneof(fc.constantFrom('$j', '"a\\"${b}"', '1.5', 'null', 'UP'), template`{k: [${int}]}`);
const point = fc.oneof(
  fc.constantFrom('$p', '{}', 'null', '{way: $w}', '{way: UP, more: {y: 2}}'),
  template`{x: ${int}, more: [{y: ${int}}]}`,
  template`{json: ${json}}`,
);
const argument = fc.oneof(
  fc.constantFrom('id: 4', 'id: "x"'),
  template`n: ${int}`,
  template`ns: [${int}, ${int}]`,
  template`point: ${point}`,
  template`json: ${json}`,
);

function documents(condition: fc.Arbitrary<string>) {
  const selections = (depth: number, spreads: string[]): fc.Arbitrary<string> => {
    const leaves = ['name', 'way', 'n: name', '__typename', 'broken', 'echo', ...spreads];
    const inner = depth > 0 && selections(depth - 1, spreads);
    const selection = fc.oneof(
      { weight: 3, arbitrary: template`${fc.constantFrom(...leaves)} ${condition}` },
      template`${fc.constantFrom('e', 'f', 'g', 'h', 'i', 'j', 'k', 'l')}: echo(${argument})`,
      ...(inner
        ? [
            template`self ${condition} { ${inner} ${fc.constantFrom('', '', '', 'missing')} }`,
            template`${fc.constantFrom('...', '... on Query')} ${condition} { ${inner} }`,
            template`all { name ... on Other { size } ... on Query ${condition} { ${inner} } }`,
          ]
        : []),
    );
    return fc.array(selection, { minLength: 1, maxLength: 3 }).map((all) => all.join(' '));
  };
  return fc.tuple(selections(2, ['...F', '...F']), selections(1, [])).map(([body, fragment]) => {
    const rest = `{ ${body} }${body.includes('...F') ? ` fragment F on Query { ${fragment} }` : ''}`;
    const used = Object.entries(VARIABLES).filter(([name]) => new RegExp(`\\$${name}\\b`).test(rest));
    return used.length > 0
      ? `query (${used.map(([name, type]) => `$${name}: ${type}`).join()}) ${rest}`
      : rest;
  });
}

/** Counts as a run, and costs next to nothing. */
const TRIVIAL = { schema, document: parse('{ __typename }') };

/** Answers whether it was compiled. */
async function expectSameAnswer(text: string, variableValues: Record<string, unknown>) {
  const args = { schema, document: parse(text), rootValue: root, variableValues };
  const runner = new OperationRunner(1);
  for (let run = 0; run < RUNS_BEFORE_COMPILING; run++) await runner.run(TRIVIAL, 0);
  // Which errors are met before a null ends their parent is left open by the specification.
  const outline = ({ data, errors }: any) => JSON.stringify({ data, failed: errors !== undefined });
  expect(outline(await runner.run(args, 0))).toBe(outline(await execute(args)));
  return runner.isCompiled;
}

test.each([
  'query ($a: Boolean!) { ...F @include(if: $a) ...F } fragment F on Query { name }',
  'query ($n: Int) { echo(json: {k: $n}) }',
  'query ($n: Int) { echo(point: {json: [$n]}) }',
  'query ($absent: Int) { echo(point: {y: $absent}) }',
  'query ($tree: Tree) { echo(tree: $tree) }',
])('%s is answered as by graphql-js', async (text) => {
  expect(await expectSameAnswer(text, { a: false, n: 1 })).toBe(false);
});

test('what frontends send is compiled', async () => {
  const text = 'query ($n: Int!, $p: Point) { e: echo(n: $n, point: $p) all { ... on Other { size } } }';
  expect(await expectSameAnswer(text, { n: 1, p: { y: 2 } })).toBe(true);
});

test('generated documents are answered as by graphql-js', async () => {
  const conditions = fc.constantFrom('', '@include(if: $a)', '@skip(if: $b)', '@skip(if: true)');
  const texts = fc.oneof({ weight: 3, arbitrary: documents(fc.constant('')) }, documents(conditions));
  let compiled = 0;
  await fc.assert(
    fc.asyncProperty(texts, variables, async (text, values) => {
      fc.pre(validate(schema, parse(text)).length === 0);
      if (await expectSameAnswer(text, values)) compiled++;
    }),
    { seed: 1, numRuns: 400 },
  );
  expect(compiled).toBeGreaterThan(100);
});
