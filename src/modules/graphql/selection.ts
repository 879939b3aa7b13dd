import {
  type FieldNode,
  getArgumentValues,
  getNullableType,
  type GraphQLField,
  type GraphQLLeafType,
  type GraphQLNamedOutputType,
  type GraphQLObjectType,
  type GraphQLOutputType,
  type GraphQLResolveInfo,
  isAbstractType,
  isLeafType,
  isListType,
  type OperationDefinitionNode,
  SchemaMetaFieldDef,
  TypeMetaFieldDef,
  TypeNameMetaFieldDef,
} from 'graphql';
import { at } from '../../domain/common/at.js';
import { collectFields, type Scope } from './collect-fields.js';

const META_FIELDS = [SchemaMetaFieldDef, TypeMetaFieldDef, TypeNameMetaFieldDef];

type Nodes = readonly (FieldNode | OperationDefinitionNode)[];

/** Where a result belongs in an operation. A resolver's `info` says this. */
export interface Target extends Scope {
  readonly returnType: GraphQLOutputType;
  readonly fieldNodes: Nodes;
}

/** What a document selects from a value. Its type is unwrapped once, since that is too slow to do for each item. */
export class Selection {
  readonly type: GraphQLNamedOutputType;
  readonly leaf: GraphQLLeafType | undefined;
  readonly item: Selection | undefined;
  private readonly fieldsByType = new Map<GraphQLObjectType, SelectedField[]>();

  static of(target: Target): Selection {
    return new Selection(target.returnType, target.fieldNodes, target);
  }

  private constructor(
    wrapped: GraphQLOutputType,
    private readonly nodes: Nodes,
    private readonly scope: Scope,
    private readonly isInList = false,
  ) {
    const type = getNullableType(wrapped);
    this.type = type as GraphQLNamedOutputType;
    this.leaf = isLeafType(type) ? type : undefined;
    this.item = isListType(type) ? new Selection(type.ofType, nodes, scope, true) : undefined;
  }

  fieldsOf(value: unknown): SelectedField[] {
    const type = this.objectTypeOf(value);
    let fields = this.fieldsByType.get(type);
    if (!fields) this.fieldsByType.set(type, (fields = this.collect(type)));
    return fields;
  }

  private objectTypeOf(value: unknown): GraphQLObjectType {
    const { type, scope } = this;
    if (!isAbstractType(type)) return type as GraphQLObjectType;
    const name = type.resolveType?.(value, undefined, scope as GraphQLResolveInfo, type);
    return scope.schema.getType(name as string) as GraphQLObjectType;
  }

  private collect(parentType: GraphQLObjectType): SelectedField[] {
    const { scope } = this;
    const selections = this.nodes.flatMap(({ selectionSet }) => selectionSet?.selections ?? []);
    return [...collectFields(scope, parentType, selections)].flatMap(([key, fieldNodes]) => {
      const node = at(fieldNodes, 0);
      const field = definitionOf(parentType, node.name.value);
      const { name, type, resolve } = field;
      const isOperation = field.extensions.isOperation === true;
      if (isOperation && !this.isInList) return [];
      const args = getArgumentValues(field, node, scope.variableValues);
      // `path` and `rootValue` are not set for the field, since its resolver does not read them.
      const info = {
        ...(scope as GraphQLResolveInfo),
        fieldName: name,
        fieldNodes,
        returnType: type,
        parentType,
      };
      const read: SelectedField['read'] = resolve
        ? (parent, context) => resolve(parent, args, context, info)
        : (parent) => (parent as Record<string, unknown>)[name];
      return { key, selection: new Selection(type, fieldNodes, scope, this.isInList), isOperation, read };
    });
  }
}

export interface SelectedField {
  readonly key: string;
  readonly selection: Selection;
  /** Whether `read` runs an operation of the API, and so returns a promise. */
  readonly isOperation: boolean;
  read(parent: unknown, context?: unknown): unknown;
}

function definitionOf(type: GraphQLObjectType, name: string): GraphQLField<unknown, unknown> {
  const field = type.getFields()[name] ?? META_FIELDS.find((it) => it.name === name);
  if (!field) throw new Error(`${type.name} has no field ${name}`);
  return field;
}
