import { GraphQLError, type ExecutionArgs } from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import type { Frame } from '../../domain/model/frame.js';

/** A subscription's selection, compiled once for every game and viewer that uses it. */
export class FrameQuery {
  private readonly compiled: CompiledQuery;
  // A frame goes to its viewers one after another, so remembering the last is enough to encode each once.
  private lastFrame: Frame | undefined;
  private lastVariables = '';
  private lastText = '';

  constructor({ schema, document, operationName }: ExecutionArgs) {
    const compiled = compileQuery(schema, document, operationName ?? undefined);
    if (!isCompiledQuery(compiled))
      throw new GraphQLError(`The subscription cannot be run: ${compiled.errors?.[0]?.message ?? ''}`);
    this.compiled = compiled;
  }

  /** Frames have no resolvers, so the result is there at once and the same for every viewer. */
  encoder(field: string, variables: ExecutionArgs['variableValues']): (frame: Frame) => string {
    const variablesText = JSON.stringify(variables ?? {});
    return (frame) => {
      if (frame !== this.lastFrame || variablesText !== this.lastVariables) {
        this.lastText = JSON.stringify(this.compiled.query({ [field]: frame }, undefined, variables));
        this.lastFrame = frame;
        this.lastVariables = variablesText;
      }
      return this.lastText;
    };
  }
}
