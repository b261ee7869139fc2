# The library's sources. BUILD.gn lists the same files.
set(SPIRV2WGSL_LIBRARY_SOURCES
)
