import { execute, type ExecutionArgs, type ExecutionResult } from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';

/** Compiling costs about as much as it saves on this many runs. */
export const RUNS_BEFORE_COMPILING = 100;

/** A query or mutation on a socket, such as a frontend's move. It is compiled once it has been sent often. */
export class OperationRunner {
  private runs = 0;
  private compiled: CompiledQuery | undefined;

  run(args: ExecutionArgs): ExecutionResult | Promise<ExecutionResult> {
    if (this.runs++ === RUNS_BEFORE_COMPILING) {
      const compiled = compileQuery(args.schema, args.document, args.operationName ?? undefined);
      if (isCompiledQuery(compiled)) this.compiled = compiled;
    }
    const result = this.compiled?.query(undefined, args.contextValue, args.variableValues);
    // With no data, the variables were refused and nothing has run. The reason should read the same as before.
    return result && ('then' in result || 'data' in result) ? result : execute(args);
  }
}
