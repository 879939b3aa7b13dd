const SCHEMA_NAMES = /(?<=#\/components\/schemas\/)[^"]+/g;

/** For each operation that is opened, Swagger UI would parse all of an OpenAPI 3.1 document again, and freeze the page meanwhile. */
export function oneRoutePlugin({ fn: { resolveSubtree: resolve } }) {
  const resolveSubtree = (document, path, options) =>
    resolve(path[0] === 'paths' ? withOnly(path[1], document) : document, path, options);
  return { fn: { resolveSubtree } };
}

/** The document with one route, and the schemas that it uses. */
function withOnly(route, { paths, components, ...rest }) {
  const schemas = {};
  const addUsedBy = (value = {}) => {
    for (const name of JSON.stringify(value).match(SCHEMA_NAMES) ?? [])
      if (!Object.hasOwn(schemas, name)) addUsedBy((schemas[name] = components.schemas[name]));
  };
  const part = { ...rest, paths: { [route]: paths[route] }, components: { ...components, schemas } };
  addUsedBy(part);
  return part;
}
