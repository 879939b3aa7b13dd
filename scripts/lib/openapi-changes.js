// Input may only widen and output only narrow, except that clients must tolerate new enum values and kinds of game.
// It knows the part of OpenAPI that this API uses.

const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];

/** What in `after` would break a client of `before`, a sentence each. */
export function breakingChanges(before, after) {
  const changes = [];
  const compared = new Set();
  const report = (where, what) => changes.push(`${where} ${what}`);

  /** Compares each entry of `old` with its namesake in `now`. */
  function each(old = {}, now = {}, placeOf, compare) {
    for (const key of Object.keys(old)) {
      if (Object.hasOwn(now, key)) compare(old[key], now[key], placeOf(key));
      else report(placeOf(key), 'was removed');
    }
  }

  function operation(old, now, where) {
    if (old.operationId !== now.operationId) report(where, 'has another operationId');
    if (isOpen(old) && !isOpen(now)) report(where, 'now needs a token');
    schema(parametersOf(old), parametersOf(now), `${where} parameters`, 'input');
    if (now.requestBody?.required && !old.requestBody?.required) report(where, 'now needs a body');
    content(old.requestBody, now.requestBody, `${where} body`, 'input');
    const compare = (a, b, place) => content(resolve(before, a), resolve(after, b), place, 'output');
    each(old.responses, now.responses, (status) => `${where} ${status}`, compare);
  }

  function content(old, now, where, way) {
    const compare = (a, b, place) => schema(a.schema, b.schema, place, way);
    each(old?.content, now?.content, (type) => `${where} ${type}`, compare);
  }

  function schema(oldGiven, nowGiven, place, way) {
    const [old, now] = [flatten(before, oldGiven), flatten(after, nowGiven)];
    const where = old.name ?? place;
    const [narrow, wide] = way === 'input' ? [old, now] : [now, old];
    const fits = (type) => wide.types.includes(type) || (type === 'integer' && wide.types.includes('number'));
    if (wide.types.length > 0 && !(narrow.types.length > 0 && narrow.types.every(fits)))
      report(
        place,
        `was ${old.types.join(' or ') || 'anything'}, and is ${now.types.join(' or ') || 'anything'}`,
      );

    // Once for each named type, which also ends recursion.
    const pair = `${way} ${where} ${now.name}`;
    if (compared.has(pair)) return;
    compared.add(pair);

    for (const value of (now.enum && old.enum) ?? [])
      if (!now.enum.includes(value)) report(where, `lost the value ${value}`);
    if (way === 'input') inputRules(old, now, where);
    else if (old.format && old.format !== now.format) report(where, 'has another format');
    for (const field of narrow === old ? (now.required ?? []) : (old.required ?? [])) {
      if (narrow.required?.includes(field)) continue;
      if (way === 'input') report(`${where}.${field}`, 'is now required');
      else if (now.properties?.[field]) report(`${where}.${field}`, 'may now be absent');
    }
    const compare = (a, b, inner) => schema(a, b, inner, way);
    each(old.properties, now.properties, (field) => `${where}.${field}`, compare);
    each(old.variants, now.variants, (variant) => `${where} variant ${variant}`, compare);
    if (old.items || now.items) compare(old.items, now.items, `${where}[]`);
  }

  function inputRules(old, now, where) {
    const tightened = [
      ...LOWER_BOUNDS.filter((bound) => now[bound] > (old[bound] ?? -Infinity)),
      ...UPPER_BOUNDS.filter((bound) => now[bound] < (old[bound] ?? Infinity)),
      ...['pattern', 'format'].filter((rule) => now[rule] && now[rule] !== old[rule]),
      ...(now.enum && !old.enum ? ['enum'] : []),
    ];
    for (const rule of tightened) report(where, `has a tighter ${rule}`);
    if ('default' in old && JSON.stringify(old.default) !== JSON.stringify(now.default))
      report(where, 'has another default');
  }

  each(operationsOf(before), operationsOf(after), (route) => route, operation);
  return [...new Set(changes)];
}

function operationsOf({ paths }) {
  return Object.fromEntries(
    Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, it]) => [`${method.toUpperCase()} ${path}`, it]),
    ),
  );
}

function isOpen({ security = [] }) {
  return security.length === 0 || security.some((schemes) => Object.keys(schemes).length === 0);
}

/** As one object, to be held to the rules of any other input. */
function parametersOf({ parameters = [] }) {
  const keyOf = (parameter) => `${parameter.in}.${parameter.name}`;
  return {
    properties: Object.fromEntries(parameters.map((it) => [keyOf(it), it.schema])),
    required: parameters.filter(({ required }) => required).map(keyOf),
  };
}

function resolve(document, { $ref, ...own }) {
  if (!$ref) return own;
  const path = $ref.split('/').slice(1);
  // A reference with rules of its own is no longer just the named type.
  const isPlain = Object.keys(own).every((key) => key === 'description');
  return { ...path.reduce((it, key) => it[key], document), ...own, name: isPlain ? path.at(-1) : undefined };
}

/** One form for the several ways to write a reference, a nullable, a constant and a union. */
function flatten(document, given = {}) {
  const { anyOf, oneOf, ...schema } = resolve(document, given);
  const options = (anyOf ?? oneOf ?? []).map((option) => flatten(document, option));
  const real = options.filter(({ types }) => types.join() !== 'null');
  return {
    ...('const' in schema && { enum: [schema.const] }),
    ...(real.length === 1 && real[0]),
    ...(real.length > 1 && {
      variants: Object.fromEntries((anyOf ?? oneOf).map((it, i) => [it.$ref ?? i, it])),
    }),
    ...schema,
    types: [...new Set([schema.type ?? [], ...options.map(({ types }) => types)].flat())],
  };
}
