// The tests of package.test.mjs, on the last commit as `npm install git+file://...` builds it. That takes minutes.
//
// Usage: node test/js/package-git.mjs, after test/js/run.
process.env.INSTALL_FROM_GIT = '1';
await import('./package.test.mjs');
