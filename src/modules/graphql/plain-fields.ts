import { type GraphQLSchema, isObjectType } from 'graphql';

/** Nest gives every field a resolver that only reads a property. Without one, graphql-jit reads it inline. */
export function withPlainFields(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      if (field.extensions.plain) delete field.resolve;
    }
  }
  return schema;
}
