// Passes shim.cc's calls on to the `host` that src/glsl/instance.js sets, in the form that Emscripten's --js-library reads.
/* global mergeInto, LibraryManager, Module */
mergeInto(LibraryManager.library, {
  host_include: function (request, includer, isAngled, depth) {
    return Module['host'].include(request, includer, isAngled, depth);
  },
  host_text: function (text) {
    Module['host'].text(text);
  },
  host_binary: function (bytes, size) {
    Module['host'].binary(bytes, size);
  },
  host_out_of_memory: function () {
    throw new WebAssembly.RuntimeError('out of memory');
  },
});
