import type { FactoryProvider, ValueProvider } from '@nestjs/common';

export type Token<T> = abstract new (...args: never[]) => T;

/** Provides a class that has no decorators. The compiler checks the tokens against its constructor. */
export function construct<T, Args extends unknown[]>(
  type: new (...args: Args) => T,
  inject: NoInfer<{ [I in keyof Args]: Token<Args[I]> }>,
  provide: Token<T> = type as unknown as Token<T>,
): FactoryProvider<T> {
  return { provide, inject, useFactory: (...args: Args) => new type(...args) };
}

export function value<T>(provide: Token<T>, useValue: NoInfer<T>): ValueProvider<T> {
  return { provide, useValue };
}
