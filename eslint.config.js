import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

export default defineConfig(
  { ignores: ['dist', 'src/sdk/client/generated', 'coverage'] },
  js.configs.recommended,
  { ignores: ['web/**'], languageOptions: { globals: globals.node } },
  { files: ['web/**', '**/*.drawing.js'], languageOptions: { globals: globals.browser } },
  { files: ['**/*.ts'], extends: [tseslint.configs.recommended] },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: ['src/**/*.ts', 'web/{admin,arcade,workbench}/**/*.ts', 'ormconfig.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      // A base class names the parameters that only its subclasses use.
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_' }],
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/no-extraneous-class': [
        'error',
        { allowWithDecorator: true, allowStaticOnly: true },
      ],
      // Nest and TypeORM declare their option objects as classes, and our ports are abstract classes.
      '@typescript-eslint/no-unsafe-class-instance-assignment': 'off',
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  {
    // The same log must give the same game, in Node and in a browser.
    files: ['src/domain/**'],
    rules: {
      'no-restricted-globals': ['error', 'process', 'Buffer', 'performance', 'crypto', 'setTimeout'],
      'no-restricted-properties': [
        'error',
        { object: 'Math', property: 'random' },
        { object: 'Date', property: 'now' },
      ],
    },
  },
);
