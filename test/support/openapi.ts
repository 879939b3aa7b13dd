import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

const text = readFileSync('openapi/openapi.json', 'utf8');

export const OPENAPI = JSON.parse(text);

export const OPERATIONS = Object.entries<any>(OPENAPI.paths).flatMap(([path, methods]) =>
  Object.entries<any>(methods).map(([method, it]) => ({ ...it, method: method.toUpperCase(), path })),
);

// Clients must tolerate new fields, so the published schemas are open. Closed, they catch a field that leaks.
const closed = JSON.parse(text, (key, value) => {
  if (key === '$ref') return `openapi${value}`;
  return value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;
});
const ajv = addFormats(new Ajv2020({ strict: false })).addSchema(closed, 'openapi');

export interface Answer {
  status: number;
  headers: Headers;
  body: any;
}

/** Throws unless the OpenAPI file describes this answer: its status, its content type and all of its body. */
export function checkAnswer(method: string, url: string, { status, headers, body }: Answer) {
  const what = `The ${status} answer to ${method} ${url}`;
  const { content } = responseTo(method, url, status) ?? fail(`${what} is not documented`, body);
  if (!content) return body === undefined || fail(`${what} should have no body`, body);
  const type = headers.get('content-type')?.split(';')[0];
  return check(content[type!]?.schema ?? fail(`${what} should not be ${type}`, body), body, what);
}

export function checkFrame(url: string, frame: unknown) {
  check(responseTo('GET', url, 200).content['text/event-stream'].schema, frame, `A frame of ${url}`);
}

export function checkProblem(problem: unknown) {
  check(closed.components.responses.Problem.content['application/problem+json'].schema, problem, 'An error');
}

function responseTo(method: string, url: string, status: number) {
  if (status >= 400) return closed.components.responses.Problem;
  const [path] = url.split('?');
  const operationAt = (template: string) => closed.paths[template]?.[method.toLowerCase()];
  const fits = (template: string) => new RegExp(`^${template.replace(/{\w+}/g, '[^/]+')}$`).test(path);
  const operation =
    operationAt(path) ?? Object.keys(closed.paths).filter(fits).map(operationAt).find(Boolean);
  return operation?.responses[status];
}

function check(schema: object, value: unknown, what: string) {
  if (ajv.validate(schema, value)) return true;
  const faults = ajv.errors!.map((it) => `${it.instancePath} ${it.message} ${JSON.stringify(it.params)}`);
  return fail(`${what} breaks its schema: ${faults.join('; ')}`, value);
}

function fail(message: string, value: unknown): never {
  throw new Error(`${message}\n${JSON.stringify(value)}`);
}
