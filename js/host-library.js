// Functions that the WebAssembly takes from JavaScript, in the form that Emscripten's --js-library reads.
/* global mergeInto, LibraryManager, UTF8ToString */
mergeInto(LibraryManager.library, {
  // Stands in for strtod, which with its 128-bit floats would add 7 KiB to the download. It is only given digits and an
  // exponent, and both round those correctly.
  read_decimal: function (text) {
    return Number(UTF8ToString(text));
  },
});
