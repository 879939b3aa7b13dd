import {
  execute,
  type ExecutionArgs,
  type ExecutionResult,
  getNamedType,
  isInputObjectType,
  isScalarType,
  Kind,
  TypeInfo,
  visit,
  visitWithTypeInfo,
} from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';

/** Compiling costs about as much as it saves on this many runs. */
export const RUNS_BEFORE_COMPILING = 100;
/** A larger document would hold up a tick while it is compiled. */
const MAX_COMPILED_SELECTIONS = 200;
/** A compiled operation makes an error of every bad value in its variables, where graphql-js stops at 50. */
const MAX_COMPILED_MESSAGE_BYTES = 2048;

/** Runs one operation of a valid document, with graphql-jit where that is faster and gives the same result. */
export class OperationRunner {
  private runs = 0;
  private compiled: CompiledQuery | undefined;

  constructor(private readonly selections: number) {}

  get isCompiled(): boolean {
    return this.compiled !== undefined;
  }

  /** `messageBytes` is the size of the message that held the variables. */
  run(args: ExecutionArgs, messageBytes: number): ExecutionResult | Promise<ExecutionResult> {
    if (messageBytes > MAX_COMPILED_MESSAGE_BYTES) return execute(args);
    if (this.runs++ === RUNS_BEFORE_COMPILING) this.compile(args);
    const result = this.compiled?.query(args.rootValue, args.contextValue, args.variableValues);
    // A result without data means that the variables were refused and nothing ran. graphql-js then words the error.
    return result && ('then' in result || 'data' in result) ? result : execute(args);
  }

  private compile(args: ExecutionArgs): void {
    if (this.selections > MAX_COMPILED_SELECTIONS || compilesDifferently(args)) return;
    const compiled = compileQuery(args.schema, args.document, args.operationName ?? undefined);
    if (isCompiledQuery(compiled)) this.compiled = compiled;
  }
}

/** Whether graphql-jit would execute something in the document differently from graphql-js. */
function compilesDifferently({ schema, document }: ExecutionArgs): boolean {
  const types = new TypeInfo(schema);
  const optional = new Set<string>();
  const inLiterals = new Set<string>();
  let differs = false;
  // It reads a scalar's literal when compiling, before the variables in it have values.
  const checkLiteral = (): void => {
    differs ||= isScalarType(getNamedType(types.getInputType()));
  };
  visit(
    document,
    visitWithTypeInfo(types, {
      // It merges the conditions of `@skip` and `@include` wrongly where a field or fragment comes twice.
      Directive: () => {
        differs = true;
      },
      ObjectValue: checkLiteral,
      ListValue: checkLiteral,
      ObjectField: ({ value }) => {
        if (value.kind === Kind.VARIABLE) inLiterals.add(value.name.value);
      },
      VariableDefinition: ({ variable, type }) => {
        if (type.kind !== Kind.NON_NULL_TYPE) optional.add(variable.name.value);
        // It would never finish compiling.
        differs ||= isRecursive(getNamedType(types.getInputType()));
      },
    }),
  );
  // It makes a field null whose variable was left out.
  return [...inLiterals].some((name) => optional.has(name)) || differs;
}

function isRecursive(type: unknown, outer: readonly unknown[] = []): boolean {
  if (!isInputObjectType(type)) return false;
  if (outer.includes(type)) return true;
  return Object.values(type.getFields()).some((it) => isRecursive(getNamedType(it.type), [...outer, type]));
}
