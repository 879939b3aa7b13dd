// Vite only resolves the import of gridcade/client; any bundler would do. Its cache is kept apart from the arcade's.
export default { cacheDir: '../../node_modules/.vite-example' };
