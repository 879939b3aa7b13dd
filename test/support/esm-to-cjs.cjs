// Node can require() an ES module and jest cannot, so such packages are turned into CommonJS for it.
const ts = require('typescript');

module.exports = {
  process(source, _path, { supportsStaticESM }) {
    if (supportsStaticESM) return { code: source };
    const compilerOptions = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
    return { code: ts.transpileModule(source, { compilerOptions }).outputText };
  },
};
