// Vite needs no plug-in for this. Its cache is kept apart from the arcade's.
export default { cacheDir: '../../node_modules/.vite-react-example' };
